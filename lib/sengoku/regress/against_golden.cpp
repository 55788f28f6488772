#include "sengoku/regress/against_golden.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/names.hpp"
#include "sengoku/regress/game_clock.hpp"

namespace sengoku {
namespace {

/// A golden of the model's leaves out the mechanisms that were off, and one of the game's nearly everything.
Settings settings_of(const Golden& golden, Settings now) {
  const Settings defaults;
  for (const Setting& each : settings_table()) {
    if (!golden.game && !each.turned_on_by.empty()) value_of(each, defaults).write_to(now);
  }
  return assigned(std::move(now), golden.settings);
}

Finding other_judge(const Golden& golden) {
  if (golden.game) {
    return {
        .message = "this golden holds the game's own results, but the game did not play its log",
        .help =
            "bring back the driver and the log's stage; or, to test only the model, run again with --update",
        .position = golden.game->position};
  }
  return {.message = "this golden holds the model's results, and now the game plays its log",
          .help = "run again with --update to keep the game's own, then review and commit it",
          .position = golden.result.position};
}

/// A note leads if one differs. Otherwise the clock does, since all else rests on it.
std::optional<Finding> difference_in_game(const Difference& difference, const GameClock& was,
                                          const GameClock& now, const Scene& scene) {
  std::vector<Finding> parts;
  if (std::optional<Finding> change = song_time_change(was, now, scene.song))
    parts.push_back(std::move(*change));
  if (difference.any())
    parts.insert(difference.notes > 0 ? parts.begin() : parts.end(), explain(difference, scene));
  if (std::optional<Finding> change = ending_change(was, now)) parts.push_back(std::move(*change));
  if (parts.empty()) return std::nullopt;
  std::vector<std::string>& details = parts.front().details;
  for (const Finding& part : std::span(parts).subspan(1)) {
    details.push_back(part.message);
    details.insert(details.end(), part.details.begin(), part.details.end());
  }
  return parts.front();
}

}  // namespace

std::string what_changed(const Golden& golden, const Song& song) {
  std::vector<std::string> changes = changes_between(settings_of(golden, song.settings), song.settings);
  const Fingerprint& was = golden.chart;
  const Fingerprint now = fingerprint(song);
  if (was.bpm != now.bpm) changes.push_back(fmt::format("the chart's bpm: {} -> {}", was.bpm, now.bpm));
  if (was.offset != now.offset)
    changes.push_back(fmt::format("the chart's offsetSeconds: {} -> {}", was.offset, now.offset));
  if (was.notes != now.notes) changes.emplace_back("the chart's notes");
  if (!changes.empty()) return "changed since the golden was made: " + listed(changes);
  if (golden.game) return "the chart is as it was, so the game's Lua, its driver or the log has changed";
  return fmt::format(
      "the settings and the chart are as they were, so the log, {}the golden or sengoku itself has changed",
      song.settings.scoring ? "the scoring script, " : "");
}

GoldenVerdict against_golden(const Golden& golden, Record record, const std::optional<GameClock>& clock,
                             const Scene& scene) {
  if (golden.game.has_value() != clock.has_value()) return {.failure = other_judge(golden)};
  GoldenVerdict verdict;
  std::erase_if(record.facts, [&](const Fact& fact) {
    const bool excused = !clock && fact.added && golden.result.find(fact.key()) == nullptr;
    if (excused) verdict.could_hold.push_back(fact.key());
    return excused;
  });
  const Difference difference = compare(golden.result, record, Coverage::everything);
  if (clock) {
    verdict.failure = difference_in_game(difference, *golden.game, *clock, scene);
  } else if (difference.any()) {
    verdict.failure = explain(difference, scene);
  }
  if (verdict.failure) verdict.failure->help = "if the change is meant, run again with --update";
  return verdict;
}

}  // namespace sengoku
