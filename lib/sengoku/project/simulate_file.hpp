// The work of `simulate`.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sengoku/players/simulation_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

struct SimulateRequest {
  PlayOptions options;  ///< The stage, the difficulty and the calibration.
  Player player;
  Machine machine;
  std::vector<double> rates{PlayOptions::game_fps};
  std::uint64_t plays = 1000;  ///< At each rate.
  std::uint64_t seed = 1;
  std::string save;      ///< A folder for the plays' logs.
  std::size_t jobs = 0;  ///< 0 for all cores.
};

/// The charts that a folder's game has in its Lua, each named for its stage; only that of `stage` if one is
/// given.
std::vector<LoadedDifficulty> games_own_charts(Workspace& workspace, const std::string& folder,
                                               const std::string& stage = {});

/// Told of each batch of plays, from one thread at a time.
using PlaysDone = std::function<void(std::size_t plays)>;

/// Saves nothing unless every play can be saved. The chart must have a song.
SimulationReport simulate_chart(Disk& disk, const LoadedDifficulty& chart, const SimulateRequest& request,
                                const PlaysDone& progress = {});

}  // namespace sengoku
