// The calibration that centres a player.
#pragma once

#include <span>

#include "sengoku/game/log.hpp"
#include "sengoku/plays/calibration.hpp"

namespace sengoku {

/// From one log. A calibration only shifts judging, so the answer is the whole value to set, whatever the log
/// was played with; that value only centres the search, and decides between two answers that fit equally.
LogEstimate estimate_calibration(const Log& log, std::span<const TimedNote> notes, const Settings& settings,
                                 const PlayOptions& options = {});

/// Weighs the logs by their hits, and says if there are too few or if the logs disagree.
CalibrationReport combine(std::vector<LogEstimate> logs);

}  // namespace sengoku
