#include "sengoku/learn/lesson.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <iterator>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/fraction.hpp"
#include "sengoku/learn/endings.hpp"
#include "sengoku/learn/formula.hpp"
#include "sengoku/learn/oddities.hpp"
#include "sengoku/learn/probes.hpp"
#include "sengoku/learn/study.hpp"

namespace sengoku {
namespace {

struct StageLesson {
  Stage stage;
  Trials plays;
  Knowledge known;

  Conclusions& conclusions() { return known.conclusions; }
};

/// A length that was measured in seconds is in beats if that makes it the same on every stage, or the
/// rounder.
void choose_unit(std::vector<StageLesson>& stages, std::string_view in_seconds, std::string_view in_beats,
                 Seconds slack) {
  std::vector<std::pair<double, double>> lengths;
  for (StageLesson& each : stages) {
    const Assignment* measured = find_assignment(each.conclusions().measured, setting(in_seconds));
    if (measured == nullptr) return;
    const Seconds length = std::get<double>(measured->value);
    const Seconds beat = each.stage.grid.beat_length();
    lengths.emplace_back(simplest_between(length - slack, length + slack),
                         simplest_between((length - slack) / beat, (length + slack) / beat));
  }
  const auto digits = [&](auto member) {
    std::size_t sum = 0;
    for (const auto& length : lengths)
      sum += number_text(length.*member).size() + (length.*member == lengths[0].*member ? 0 : 10);
    return sum;
  };
  const bool beats = digits(&std::pair<double, double>::second) <= digits(&std::pair<double, double>::first);
  for (std::size_t i = 0; i < stages.size(); ++i) {
    if (!setting(in_beats).range.holds(lengths[i].second)) continue;
    stages[i].conclusions().add(in_seconds, beats ? 0 : lengths[i].first);
    stages[i].conclusions().add(in_beats, beats ? lengths[i].second : 0);
  }
}

/// One set of numbers for every stage if there is one, and otherwise each stage's own.
void add_formula(std::vector<StageLesson>& stages) {
  for (StageLesson& each : stages) {
    for (const Assignment& value : measure_formula(each.plays, each.known)) each.conclusions().add(value);
  }
  if (stages.front().known.thorough) return;
  Trials all;
  for (const StageLesson& each : stages) all.insert(all.end(), each.plays.begin(), each.plays.end());
  for (const Assignment& value : measure_formula(all, stages.front().known)) {
    for (StageLesson& each : stages) each.conclusions().add(value);
  }
}

bool in_table_order(const Assignment& a, const Assignment& b) {
  return std::pair(a.setting, a.index) < std::pair(b.setting, b.index);
}

/// A value counts as measured only if it is on every stage, and a window's only with the windows themselves.
void keep_the_common(std::vector<StageLesson>& stages) {
  const auto everywhere = [&](const Setting& which) {
    return std::ranges::all_of(stages, [&](StageLesson& each) {
      return static_cast<std::size_t>(
                 std::ranges::count(each.conclusions().measured, &which, &Assignment::setting)) ==
             which.count_in(each.known.settings);
    });
  };
  for (const Setting& which : settings_table()) {
    if (everywhere(which) && (!which.of_window() || everywhere(setting("rules.windows[].seconds")))) continue;
    for (StageLesson& each : stages)
      std::erase_if(each.conclusions().measured,
                    [&](const Assignment& value) { return value.setting == &which; });
  }
}

Lesson lesson_of(std::vector<StageLesson> stages) {
  add_formula(stages);
  choose_unit(stages, "clock.countInSeconds", "clock.countInBeats", 2e-6);
  choose_unit(stages, "rules.holdTickSeconds", "rules.holdTickBeats", 1e-5);
  keep_the_common(stages);
  for (StageLesson& each : stages) std::ranges::sort(each.conclusions().measured, in_table_order);

  Lesson lesson{.measured = stages[0].conclusions().measured,
                .unsettled = stages[0].conclusions().unsettled,
                .aim = stages[0].known.settings};
  lesson.formula_proved = find_assignment(lesson.measured, setting("rules.windows[].score")) != nullptr;
  for (StageLesson& each : stages) {
    const auto is_new = [&](const Assignment& value) {
      const Assignment* first = find_assignment(lesson.measured, *value.setting, value.index);
      return first == nullptr || first->value != value.value;
    };
    const std::vector<Assignment>& all = each.conclusions().measured;
    const bool own_windows = std::ranges::any_of(
        all, [&](const Assignment& value) { return value.setting->of_window() && is_new(value); });
    if (each.stage.id.empty()) continue;
    Stage& stage = lesson.stages.emplace_back(
        Stage{.id = each.stage.id, .grid = each.stage.grid, .sections = each.stage.sections});
    std::ranges::copy_if(all, std::back_inserter(stage.measured), [&](const Assignment& value) {
      return value.setting->of_window() ? own_windows : is_new(value);
    });
  }
  return lesson;
}

/// A game of many long stages gives up its longest plays, but for the last, which is the longest combo.
void keep_small(std::vector<Trial>& sweeps) {
  constexpr std::size_t most_bytes = 8'500'000;
  // With its chart and its golden.
  const auto bytes = [](const Trial& play) {
    return 1500 + 32 * play.log.frames.size() + 50 * play.log.inputs.size() + 45 * play.song.notes.size() +
           100 * play.judged();
  };
  std::size_t total = 0;
  for (const Trial& sweep : sweeps) total += bytes(sweep);
  while (total > most_bytes && sweeps.size() > 1) {
    const auto largest = std::ranges::max_element(sweeps.begin(), sweeps.end() - 1, {}, bytes);
    total -= bytes(*largest);
    sweeps.erase(largest);
  }
}

/// Makes sure that the driver plays the notes and the keys that it is given, and finds whether to pad.
void look_over(Venue& venue, const RunTrials& run) {
  std::array<Trial, 2> probes{lanes_probe(venue), lanes_probe({venue.stage, venue.lead_in, true})};
  run(probes);
  const Trial& padded = probes[1];
  venue.padded =
      probes[0].game.ended || probes[0].number("duel.rivalHealth") != padded.number("duel.rivalHealth");
  for (const Lane lane : lanes) {
    const auto hit = [=](const NoteRecord& note) {
      return note.lane == lane && note.judged() && note.result != Value(std::string(miss_name));
    };
    if (padded.judged() > 0 && std::ranges::any_of(*padded.game.record().judgements, hit)) continue;
    throw Error("",
                fmt::format("on stage {}, a note in lane {} that is pressed exactly on time is not hit",
                            in_quotes(venue.stage.id), lane),
                "check that the driver's begin() gives the game duel.notes, that frame() presses that lane's "
                "key, and that finish() lists the judgements");
  }
}

}  // namespace

Game Lesson::applied_to(Game game) const {
  game.measured = measured;
  game.formula_proved = formula_proved;
  game.settings = assigned(assigned({}, measured), game.given);
  for (Stage& stage : game.stages) {
    const Stage* learned = find_stage(stages, stage.id);
    stage.measured = learned != nullptr ? learned->measured : std::vector<Assignment>();
  }
  return game;
}

Lesson learn_from_game(std::vector<Venue> venues, const RunTrials& run) {
  for (Venue& venue : venues) look_over(venue, run);
  std::deque<Study> studies;
  std::vector<StageLesson> stages;
  for (const Venue& venue : venues) {
    const Study& study = studies.emplace_back(venue, run, 1.0 / static_cast<double>(venues.size()),
                                              studies.empty() ? nullptr : &studies.front());
    stages.push_back({venue.stage, study.plays(), study.known()});
  }
  Trial combo = longest_combo(venues, stages[0].known.settings.rules, run);
  std::ranges::find(stages, combo.song.stage.id, [](const StageLesson& each) {
    return each.stage.id;
  })->plays.push_back(&combo);

  Lesson lesson = lesson_of(std::move(stages));
  for (Study& study : studies) std::ranges::move(study.sweeps(), std::back_inserter(lesson.sweeps));
  lesson.sweeps.push_back(std::move(combo));
  std::erase_if(lesson.sweeps, [](const Trial& sweep) { return sweep.judged() == 0; });
  lesson.deaf_to = inputs_ignored(lesson.sweeps);
  keep_small(lesson.sweeps);
  lesson.venues = std::move(venues);
  return lesson;
}

Lesson learn_from_logs(std::span<const Trial> logs) {
  Trials all;
  std::vector<StageLesson> stages;
  for (const Trial& log : logs) {
    all.push_back(&log);
    const auto same =
        std::ranges::find(stages, log.song.stage.id, [](const StageLesson& each) { return each.stage.id; });
    (same != stages.end() ? *same : stages.emplace_back(StageLesson{log.song.stage})).plays.push_back(&log);
  }
  Knowledge known;
  known.settings.rules.windows = windows_in(all, false);
  measure_judgements(all, {}, {}, known);
  measure_pool(all, known);
  for (StageLesson& each : stages) measure_clock(each.plays, each.known = known);
  return lesson_of(std::move(stages));
}

}  // namespace sengoku
