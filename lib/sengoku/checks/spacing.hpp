// How close two notes of one lane may be, `a` before `b`. The checks and their mends share these.
#pragma once

#include "sengoku/game/chart.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku::checks {

/// Too little time to hold a key, or to let go of it and press again.
inline constexpr Seconds very_short = 0.03;

inline bool are_together(const TimedNote& a, const TimedNote& b) { return at_most(b.time, a.time); }
inline bool is_held_over(const TimedNote& a, const TimedNote& b) { return a.hold && at_most(b.time, a.end); }
inline bool leave_short_gap(const TimedNote& a, const TimedNote& b) {
  return exceeds(very_short, b.time - a.end);
}

inline bool share_a_frame(const TimedNote& a, const TimedNote& b, const Settings& settings) {
  return exceeds(settings.clock.frame, b.time - a.time);
}

// Any neighbours within the widest window can steal after a skipped note, which describes most fast charts.
// These are the ones whose narrowest windows touch, where even a press that deserves the best verdict is in
// doubt.
inline bool can_steal(const TimedNote& a, const TimedNote& b, const Settings& settings) {
  return exceeds(2 * settings.rules.narrowest().seconds, b.time - a.time);
}

}  // namespace sengoku::checks
