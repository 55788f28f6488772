#include "sengoku/regress/mutation.hpp"

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

std::vector<Mutant> neighbours_of(const Assignment& value) {
  std::vector<Mutant> mutants;
  const auto add = [&](SettingValue other, std::string change) {
    mutants.push_back({.changed = {.setting = value.setting, .index = value.index, .value = std::move(other)},
                       .change = std::move(change)});
  };
  if (value.setting->kind() == Setting::Kind::choice) {
    for (const std::string_view name : value.setting->choices) {
      // Taking only the front of the lane is a mechanism of its own, and one that is off has no mutants.
      if (name != value.value_text() && name != name_of(Pick::front, pick_names))
        add(std::string(name), "= " + std::string(name));
    }
    return mutants;
  }
  for (const double step : {-value.setting->step, value.setting->step}) {
    const double other = std::get<double>(value.value) + step;
    if (value.setting->range.holds(other)) add(other, (step > 0 ? "+" : "") + number_text(step));
  }
  return mutants;
}

Settings mutated(Settings settings, const Mutant& mutant) {
  mutant.changed.write_to(settings);
  return settings;
}

/// Whether a golden of one result would fail the other.
bool tells_apart(const Result& a, const std::vector<Fact>& its_facts, const Result& b, const Rules& rules) {
  const auto same_note = [](const Judgement& x, const Judgement& y) {
    return x.window == y.window && x.hold == y.hold &&
           (!x.hit() || to_ms(std::abs(x.offset - y.offset)) <= offset_tolerance_ms);
  };
  const auto same_fact = [](const Fact& x, const Fact& y) { return x.added || x.agrees_with(y.value); };
  return !std::ranges::equal(a.judgements, b.judgements, same_note) ||
         !std::ranges::equal(its_facts, facts_of(b, rules), same_fact);
}

}  // namespace

std::vector<Mutant> mutants_of(const Settings& settings) {
  std::vector<Mutant> mutants;
  for (const Assignment& value : list_settings(settings)) {
    if (!value.setting->layer || !value.setting->in_play(settings)) continue;
    for (Mutant& mutant : neighbours_of(value)) {
      // Only the values of a list can conflict.
      if (!value.setting->of_window() || !find_conflict(mutated(settings, mutant)))
        mutants.push_back(std::move(mutant));
    }
  }
  return mutants;
}

const std::vector<MutationRun::Trial>& MutationRun::trials_for(const std::string& game, const Song& song) {
  const std::scoped_lock lock(mutex_);
  Mutants& mutants = games_[game];
  const auto [trials, is_new] = mutants.by_stage.try_emplace(song.stage.id);
  if (!is_new) return trials->second;
  for (const Mutant& mutant : mutants_of(song.settings)) {
    const Assignment& changed = mutant.changed;
    trials->second.push_back({.changed = changed,
                              .restored = value_of(*changed.setting, song.settings, changed.index),
                              .caught = &mutants.caught[{changed.setting, changed.index, mutant.change}]});
  }
  return trials->second;
}

void MutationRun::try_on(const std::string& game, const Log& log, const Song& song,
                         const PlayOptions& options, const Result& unchanged) {
  Settings settings = song.settings;
  const std::vector<Fact> facts = facts_of(unchanged, settings.rules);
  for (const Trial& trial : trials_for(game, song)) {
    if (*trial.caught) continue;
    trial.changed.write_to(settings);
    if (tells_apart(unchanged, facts, replay(settings, song.notes, log, options), settings.rules))
      *trial.caught = true;
    trial.restored.write_to(settings);
  }
}

std::vector<MutationReport> MutationRun::reports() const {
  std::vector<std::string> untried;
  for (const Setting& each : settings_table()) {
    if (!each.layer && each.origin != Origin::tool) untried.emplace_back(each.key);
  }
  std::vector<MutationReport> reports;
  for (const auto& [game, mutants] : games_) {
    MutationReport report{.game = game, .tried = mutants.caught.size(), .untried = untried};
    for (const auto& [id, caught] : mutants.caught) {
      const auto& [which, index, change] = id;
      if (!caught)
        report.survivors.push_back(
            {.key = Assignment{.setting = which, .index = index}.key(), .change = change});
    }
    reports.push_back(std::move(report));
  }
  return reports;
}

}  // namespace sengoku
