#include "sengoku/game/game.hpp"

#include <algorithm>

namespace sengoku {
namespace {

bool covers(std::span<const Assignment> assignments, const Setting& which, const Settings& settings) {
  return static_cast<std::size_t>(std::ranges::count(assignments, &which, &Assignment::setting)) >=
         which.count_in(settings);
}

}  // namespace

Settings Game::settings_on(const Stage& stage) const {
  Settings on = settings;
  if (!stage.measured.empty()) on = assigned(assigned(std::move(on), stage.measured), given);
  on = assigned(std::move(on), stage.given);
  for (const Assignment& each : overrides) {
    if (each.index >= each.setting->count_in(on)) throw Error("", "this game has no " + each.key());
    each.write_to(on);
  }
  if (const std::optional<Conflict> conflict = overrides.empty() ? std::nullopt : find_conflict(on))
    throw Error("", conflict->message, conflict->help);
  on.clock.grid = stage.grid;
  return on;
}

void Game::override_with(std::span<const Assignment> more) {
  overrides.insert(overrides.end(), more.begin(), more.end());
  settings = settings_on({});
}

Origin Game::source_of(const Setting& which) const {
  const auto stage_gives = [&](const Stage& stage) { return covers(stage.given, which, settings); };
  if (covers(given, which, settings) || covers(overrides, which, settings) ||
      (!stages.empty() && std::ranges::all_of(stages, stage_gives)))
    return Origin::set;
  return covers(measured, which, settings) ? Origin::measured : which.origin;
}

bool Game::assumes(const Setting& which) const {
  return source_of(which) == Origin::assumed && which.matters(settings);
}

bool Game::assumes(Layer layer) const {
  // The calibration is the player's, and no guess at the game.
  return std::ranges::any_of(settings_table(), [&](const Setting& each) {
    return each.layer == layer && each.key != "rules.calibrationSeconds" && assumes(each);
  });
}

}  // namespace sengoku
