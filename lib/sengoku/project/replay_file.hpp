// The work of `replay` and `calibrate` on one log.
#pragma once

#include "sengoku/core/calibration.hpp"
#include "sengoku/core/play_report.hpp"
#include "sengoku/project/workspace.hpp"
#include "sengoku/verify/gates.hpp"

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
