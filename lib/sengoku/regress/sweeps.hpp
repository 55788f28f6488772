// Generated plays that each walk one quantity through its range. They do not depend on the settings, so their
// goldens notice a small change to any setting from wherever it stands.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sengoku/game/log.hpp"

namespace sengoku {

/// The chart stands alone at 60 BPM, so a beat is a second.
struct Sweep {
  std::string name;
  std::string title;
  Chart chart;  ///< Without notes if the log names a chart, which is then the last one before it.
  Log log;
  PlayOptions options;
};

std::vector<Sweep> sweeps();

/// Whether a folder of this name is where `init` or `learn` writes plays, which are odd on purpose.
constexpr bool is_for_generated_plays(std::string_view folder) {
  return folder == "sweeps" || folder == "differences";
}

}  // namespace sengoku
