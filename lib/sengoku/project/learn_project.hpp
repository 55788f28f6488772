// The work of `learn`.
#pragma once

#include "sengoku/learn/learn_report.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

struct LearnRequest {
  std::vector<std::string> paths{"."};  ///< A project's folder; without a driver, logs or folders of them.
  bool renew_sweeps = false;
  std::size_t jobs = 0;            ///< 0 for all cores.
  std::function<void()> progress;  ///< Told of each play, from one thread at a time.
};

/// Measures the game, writes what it finds into `sengoku.json`, proves it, and writes the sweeps.
LearnReport learn_project(Workspace& workspace, const LearnRequest& request = {});

}  // namespace sengoku
