// All that `simulate` has to say of one chart.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/players/models.hpp"
#include "sengoku/sim/part_score.hpp"

namespace sengoku {

struct Distribution {
  double mean = 0;
  double p5 = 0;
  double p50 = 0;
  double p95 = 0;
};

/// The plays at one frame rate. A distribution is empty if no play has that figure.
struct RateSummary {
  double fps = 0;
  std::size_t plays = 0;
  std::optional<Distribution> accuracy;
  std::optional<Distribution> score;
  std::optional<Distribution> mean_offset_ms;
  std::optional<Distribution> decided_at;  ///< In song time.
  std::optional<Distribution> player_health;
  std::optional<Distribution> rival_health;
  double won_share = 0;
  double lost_share = 0;
  double undecided_share = 0;
  double starved_share = 0;
  std::vector<PartScore> parts;  ///< For each of the report's.
  std::vector<std::size_t>
      hardest;  ///< The few parts, if any, that are harder than all others beyond chance.
};

struct SimulationReport {
  std::string file;
  std::string difficulty;  ///< Of an editor's file.
  int difficulty_number = 0;
  bool games_own =
      false;  ///< The notes are those that the game's Lua has for the stage, and `file` is its driver.
  std::shared_ptr<const GameFile> game;
  std::shared_ptr<const Song> song;
  Player player;
  Machine machine;  ///< But for its frame rate.
  Seconds calibration = 0;
  std::uint64_t seed = 0;
  std::vector<Part> parts;
  std::vector<RateSummary> rates;
  std::vector<std::string> changes;  ///< The settings that were changed for this run alone.
  std::vector<RateSummary> before;   ///< With any such changes, the same plays without them.
};

}  // namespace sengoku
