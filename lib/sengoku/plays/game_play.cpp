#include "sengoku/plays/game_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/sim/score.hpp"

namespace sengoku {
namespace {

std::string_view text_in(const std::optional<Value>& value) {
  const std::string* text = value ? std::get_if<std::string>(&*value) : nullptr;
  return text != nullptr ? std::string_view(*text) : std::string_view();
}

/// A hit without an offset keeps the model's.
Judgement judgement_of(const NoteRecord& note, Judgement model, const Rules& rules) {
  const auto window = std::ranges::find(rules.windows, text_in(note.result), &Window::name);
  Judgement judgement{.window = note.judged() ? Judgement::miss : Judgement::unjudged};
  if (window != rules.windows.end()) {
    judgement = model;
    judgement.window = static_cast<std::int8_t>(window - rules.windows.begin());
    if (const double* offset = note.offset()) judgement.offset = from_ms(*offset);
  }
  judgement.hold = named<HoldResult>(text_in(note.hold), hold_names).value_or(HoldResult::none);
  return judgement;
}

/// The figures that follow from the judgements alone. Accuracy is by our weights.
void count_judgements(Result& result, const Rules& rules) {
  DuelState& duel = result.duel;
  duel.hits.assign(rules.windows.size(), 0);
  duel.misses = duel.holds_completed = duel.holds_dropped = 0;
  duel.offsets = {};
  for (const Judgement& judgement : result.judgements) {
    if (judgement.hit()) {
      ++duel.hits[judgement.window];
      duel.offsets.add(judgement.offset);
    }
    duel.misses += judgement.window == Judgement::miss ? 1 : 0;
    duel.holds_completed += judgement.hold == HoldResult::completed ? 1 : 0;
    duel.holds_dropped += judgement.hold == HoldResult::dropped ? 1 : 0;
  }
  duel.accuracy = accuracy_of(duel.hits, duel.judged(), rules);
}

template <class Count>
Count count_of(double number) {
  return static_cast<Count>(std::clamp(number, 0.0, 2e9));
}

class Totals {
public:
  Totals(const Record& record, std::vector<std::string>& lacking) : record_(record), lacking_(lacking) {}

  template <class T>
  void take(std::string_view key, T& into) {
    const Fact* fact = record_.find(key);
    if (fact == nullptr) {
      lacking_.emplace_back(key);
      return;
    }
    if constexpr (std::is_same_v<T, Outcome>) {
      into = *named<Outcome>(std::get<std::string>(fact->value), outcome_names);
    } else if constexpr (std::is_same_v<T, PerLane<int>>) {
      std::ranges::transform(std::get<PerLane<double>>(fact->value), into.begin(), count_of<int>);
    } else if constexpr (std::is_same_v<T, bool> || std::is_same_v<T, double>) {
      into = std::get<T>(fact->value);
    } else if constexpr (std::is_integral_v<T>) {
      into = count_of<T>(std::get<double>(fact->value));
    } else {
      const double* number = std::get_if<double>(&fact->value);
      into = number != nullptr ? std::optional(*number) : std::nullopt;
    }
  }

private:
  const Record& record_;
  std::vector<std::string>& lacking_;
};

void take_totals(const Record& record, GameResult& into) {
  Result& result = into.result;
  HighwayReport& pool = result.pool;
  Totals totals(record, into.from_model);
  totals.take("strayPresses", result.stray_presses);
  totals.take("lostPresses", result.lost_presses);
  totals.take("score", result.duel.score);
  totals.take("maxCombo", result.duel.max_combo);
  totals.take("accuracy", result.duel.accuracy);
  totals.take("duel.outcome", result.duel.outcome);
  totals.take("duel.playerHealth", result.duel.player_health);
  totals.take("duel.rivalHealth", result.duel.rival_health);
  totals.take("clock.snaps", result.snaps);
  totals.take("pool.starved", pool.reported_starved);
  if (record.find("pool.starved") != nullptr && !pool.reported_starved) {
    pool.starved_notes = pool.never_shown = 0;
    result.starvations.clear();
  }
  totals.take("pool.starvedNotes", pool.starved_notes);
  totals.take("pool.neverShown", pool.never_shown);
  totals.take("pool.tapDemand", pool.demand.taps);
  totals.take("pool.holdDemand", pool.demand.holds);
}

}  // namespace

GamePlay game_play(Log played, Record record, std::span<const Seconds> song_times, bool ended) {
  std::vector<Frame>& frames = played.frames;
  frames.resize(std::min(frames.size(), song_times.size()));
  for (std::size_t i = 0; i < frames.size(); ++i) frames[i].song_time = song_times[i];
  // A game may put its clock back as it ends a duel, after judging that frame.
  if (ended && frames.size() > 1) {
    Seconds& last = frames.back().song_time;
    if (last == 0 || last < frames[frames.size() - 2].song_time - 1) last = absent;
  }
  if (!record.judgements) record.judgements.emplace();
  played.observed = std::move(record);
  played.on_game_clock = true;
  played.positions = {};
  return {.log = std::move(played), .ended = ended};
}

Rules with_game_windows(Rules rules, const Record& record) {
  std::map<std::string_view, Seconds> reaches;
  for (const NoteRecord& note : *record.judgements) {
    const std::string_view name = text_in(note.result);
    if (!note.judged() || name == miss_name || std::ranges::count(rules.windows, name, &Window::name) > 0)
      continue;
    Seconds& reach = reaches[name];
    reach = std::max(reach,
                     note.offset() != nullptr ? from_ms(std::abs(*note.offset())) : rules.widest().seconds);
  }
  if (rules.windows.size() + reaches.size() > 2 * limits::windows)
    throw Error("", fmt::format("the game gives more than {} different results", limits::windows),
                "a judgement's result is a window's name or MISS");
  for (const auto& each : reaches) {
    // It stands beside the window of ours that holds its hits, and is taken to be as wide and worth as much.
    const auto like = std::find_if(rules.windows.begin(), rules.windows.end() - 1, [&](const Window& window) {
      return at_most(each.second, window.seconds);
    });
    Window window = *like;
    window.name = each.first;
    rules.windows.insert(like + 1, std::move(window));
  }
  return rules;
}

GameResult game_result(const GamePlay& play, const Song& song, const Rules& rules, Result model) {
  GameResult made{.result = std::move(model)};
  Result& result = made.result;
  bool lacks_offsets = false;
  pair_notes(song.chart.notes, *play.record().judgements, [&](const Note* note, const NoteRecord* record) {
    if (note == nullptr) {
      ++made.unmatched;
      return;
    }
    Judgement& judgement = result.judgements[static_cast<std::size_t>(note - song.chart.notes.data())];
    judgement = record != nullptr ? judgement_of(*record, judgement, rules) : Judgement();
    lacks_offsets |= record != nullptr && judgement.hit() && record->offset() == nullptr;
  });
  count_judgements(result, rules);
  if (lacks_offsets) made.from_model = {"offsetMs", "meanOffsetMs", "offsetStdDevMs"};
  const Outcome foreseen = result.duel.outcome;
  take_totals(play.record(), made);
  if (result.duel.outcome != foreseen) result.duel.decided_at.reset();
  result.duel.over = play.ended;
  result.frames = play.log.frames.size();
  return made;
}

}  // namespace sengoku
