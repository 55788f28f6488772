// The small plays that each put one question to the game.
#pragma once

#include "sengoku/learn/edges.hpp"

namespace sengoku {

/// The windows, the miss, and what a press does outside the windows.
std::vector<Family> press_families();
/// Letting go early, late and not at all, and taking hold again.
std::vector<Family> hold_families();

Family tick_family();
Family snap_family();
/// The last frame, from just after the last note to well past the stage's end.
Family time_up_family(const Venue& venue);

/// Several things on one frame, where the longest combo tells in which order the game took them. `rules` aim
/// the presses.
std::vector<Trial> order_probes(const Venue& venue, const Rules& rules);

/// A long hold in every lane as the last notes: never let go, and let go on time.
std::vector<Trial> long_holds(const Venue& venue);

/// One frame and nothing else, which shows the healths at the start.
Trial blank_probe(const Venue& venue);

/// A note in each lane, pressed on time.
Trial lanes_probe(const Venue& venue);

}  // namespace sengoku
