// The work of `replay` and `calibrate` on one log.
#pragma once

#include "sengoku/plays/calibration.hpp"
#include "sengoku/plays/gates.hpp"
#include "sengoku/plays/play_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

struct ReplayRequest {
  PlayOptions options;
  Gates gates;
  bool trace = false;
  bool timeline = false;
};

PlayReport replay_file(Workspace& workspace, const std::string& file, const ReplayRequest& request = {});

LogEstimate calibrate_file(Workspace& workspace, const std::string& file, const PlayOptions& options = {});

}  // namespace sengoku
