// The work of `replay` and `calibrate` on one log.
#pragma once

#include "sengoku/plays/calibration.hpp"
#include "sengoku/plays/game_play.hpp"
#include "sengoku/plays/gates.hpp"
#include "sengoku/plays/play_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

struct ReplayRequest {
  PlayOptions options;
  Gates gates;
  bool trace = false;
  bool timeline = false;
  bool what_if = false;  ///< The settings are being tried out, so only the model can play.
};

/// The game decides, if it has a driver and can play the log.
PlayReport replay_file(Workspace& workspace, const std::string& file, const ReplayRequest& request = {});

/// The figures and doubts of a play by the game or, if `play` is null, by the model. No gate is tried.
PlayReport report_on(const LoadedLog& loaded, const ReplayRequest& request, const GamePlay* play);

/// With any that come from reading the chart.
std::vector<std::string> doubts_about(const Result& result, const LoadedLog& loaded);

LogEstimate calibrate_file(Workspace& workspace, const std::string& file, const PlayOptions& options = {});

}  // namespace sengoku
