#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// What one log, or several together, say of a player's calibration.
struct Estimate {
  std::size_t hits = 0;
  Seconds calibration = 0;
  Seconds spread = 0;  ///< Of single hits around it.

  /// The standard error of `calibration`.
  Seconds uncertainty() const { return hits == 0 ? never : spread / std::sqrt(static_cast<double>(hits)); }
};

struct LogEstimate : Estimate {
  std::string file;
  Seconds played_with = 0;
  std::optional<double> fps;     ///< Unknown for a stamped log.
  Seconds left_over = 0;         ///< The mean offset of a replay with this calibration.
  std::optional<Seconds> rival;  ///< Another calibration that fits about as well.
  bool sign_unmeasured = false;  ///< The game could be asked which way it applies a calibration, and was not.
};

struct CalibrationReport {
  std::vector<LogEstimate> logs;
  Estimate all;
  bool enough = false;  ///< Whether there are enough hits to give an answer.
  std::vector<std::string> warnings;
};

}  // namespace sengoku
