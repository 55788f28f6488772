// How late a player is, from the presses and the notes alone. It does not ask the conductor, whose pick can
// hand a whole run of presses to the wrong notes after one is skipped.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/plays/calibration.hpp"

namespace sengoku {

/// The lag is sought up to this far from the starting point, either way.
inline constexpr Seconds lag_reach = 0.5;

/// Each lane's presses in song time, ascending.
using Presses = PerLane<std::vector<Seconds>>;

struct Lag : Estimate {
  /// Another lag that fits about as well, as a whole gap's shift does on a regular chart.
  std::optional<Seconds> rival;
};

/// A note's own press is the nearest within `window`, unless that press is nearer to another note.
Lag find_lag(const Presses& presses, std::span<const TimedNote> notes, Seconds start, Seconds window);

}  // namespace sengoku
