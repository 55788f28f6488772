// All that `simulate` has to say of one chart.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/players/models.hpp"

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
  double won_share = 0;
  double starved_share = 0;
  std::vector<PartScore> parts;  ///< For each of the report's.
};

struct SimulationReport {
  std::string file;
  std::shared_ptr<const GameFile> game;
  std::shared_ptr<const Song> song;
  Player player;
  Machine machine;  ///< But for its frame rate.
  Seconds calibration = 0;
  std::uint64_t seed = 0;
  std::vector<Part> parts;
  std::vector<RateSummary> rates;
};

}  // namespace sengoku
