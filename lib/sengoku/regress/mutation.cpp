#include "sengoku/regress/mutation.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "sengoku/base/fraction.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

/// After this many logs, the mutants that are left seldom show. So they are applied together, and singly only
/// if that changes the result. Two that cancel exactly could hide each other, but never count as caught.
constexpr std::size_t logs_tried_singly = 100;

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

std::pair<const std::vector<MutationRun::Batch>&, std::size_t> MutationRun::batches_for(
    const std::string& game, const Song& song) {
  const std::scoped_lock lock(mutex_);
  Mutants& mutants = games_[game];
  const auto [entry, is_new] = mutants.by_stage.try_emplace(song.stage.id);
  std::vector<Batch>& batches = entry->second;
  std::map<const Setting*, std::size_t> choices;
  for (const Mutant& mutant : is_new ? mutants_of(song.settings) : std::vector<Mutant>()) {
    const Assignment& changed = mutant.changed;
    const bool is_choice = changed.setting->kind() == Setting::Kind::choice;
    const std::size_t batch = is_choice ? choices[changed.setting]++ : mutant.change.starts_with('+') ? 1 : 0;
    batches.resize(std::max(batches.size(), batch + 1));
    batches[batch].push_back({.changed = changed,
                              .restored = value_of(*changed.setting, song.settings, changed.index),
                              .caught = &mutants.caught[{changed.setting, changed.index, mutant.change}]});
  }
  return {batches, mutants.logs++};
}

void MutationRun::try_on(const std::string& game, const Log& log, const Song& song,
                         const PlayOptions& options, const Result& unchanged) {
  Settings settings = song.settings;
  const std::vector<Fact> facts = facts_of(unchanged, settings.rules);
  const auto shows = [&](std::span<const Trial* const> trials) {
    for (const Trial* trial : trials) trial->changed.write_to(settings);
    const Result result = replay(settings, song.notes, log, options);
    for (const Trial* trial : trials) trial->restored.write_to(settings);
    return tells_apart(unchanged, facts, result, settings.rules);
  };
  const auto [batches, earlier_logs] = batches_for(game, song);
  for (const Batch& batch : batches) {
    std::vector<const Trial*> alive;
    for (const Trial& trial : batch) {
      if (!*trial.caught) alive.push_back(&trial);
    }
    if (earlier_logs >= logs_tried_singly && alive.size() > 1 && !shows(alive)) continue;
    for (const Trial* trial : alive) {
      if (shows({&trial, 1})) *trial->caught = true;
    }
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
