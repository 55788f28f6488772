#include "sengoku/regress/mutation.hpp"

#include "sengoku/base/fraction.hpp"
#include "sengoku/regress/compare.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

std::vector<Mutant> neighbours_of(const Assignment& value) {
  std::vector<Mutant> mutants;
  const auto add = [&](SettingValue other, std::string change) {
    mutants.push_back({.changed = {.setting = value.setting, .index = value.index, .value = std::move(other)},
                       .change = std::move(change)});
  };
  if (value.setting->kind() == Setting::Kind::pick) {
    for (const std::string_view name : pick_names) {
      if (name != value.value_text()) add(std::string(name), "= " + std::string(name));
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

}  // namespace

std::vector<Mutant> mutants_of(const Settings& settings) {
  std::vector<Mutant> mutants;
  for (const Assignment& value : list_settings(settings)) {
    if (!value.setting->layer) continue;
    for (Mutant& mutant : neighbours_of(value)) {
      // Only the values of a list can conflict.
      if (!value.setting->of_window() || !find_conflict(mutated(settings, mutant)))
        mutants.push_back(std::move(mutant));
    }
  }
  return mutants;
}

bool MutationRun::caught(const Mutant& mutant, bool now) {
  const std::scoped_lock lock(mutex_);
  return caught_[{mutant.changed.setting, mutant.changed.index, mutant.change}] |= now;
}

void MutationRun::try_on(const Log& log, const Song& song, const Settings& settings,
                         const PlayOptions& options, const Result& unchanged) {
  std::optional<Record> expected;
  for (const Mutant& mutant : mutants_of(settings)) {
    if (caught(mutant, false)) continue;
    if (!expected) expected = record_of({song, settings.rules, unchanged, log.inputs});
    const Settings other = mutated(settings, mutant);
    const Result result = replay(other, song.notes, log, options);
    caught(mutant, compare(*expected, {song, other.rules, result, log.inputs}).any());
  }
}

MutationReport MutationRun::report() const {
  MutationReport report{.tried = caught_.size()};
  for (const auto& [id, was_caught] : caught_) {
    const auto& [which, index, change] = id;
    if (!was_caught)
      report.survivors.push_back(
          {.key = Assignment{.setting = which, .index = index}.key(), .change = change});
  }
  for (const Setting& each : settings_table()) {
    if (!each.layer && each.origin != Origin::tool) report.untried.emplace_back(each.key);
  }
  return report;
}

}  // namespace sengoku
