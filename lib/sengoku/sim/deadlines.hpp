// The moments in a note's life, in song time. The conductor, the highway and the pool bound all take them
// from here, so that they cannot disagree.
#pragma once

#include "sengoku/game/settings.hpp"

namespace sengoku {

/// From this moment on, a note wants a body.
inline Seconds approach_opens(const Settings& settings, Seconds time) {
  return time - settings.highway.approach;
}

/// After this moment, an unjudged note is a MISS.
inline Seconds miss_deadline(const Settings& settings, Seconds time) {
  const Rules& rules = settings.rules;
  return time + (rules.miss_after + (rules.uncalibrated == Uncalibrated::deadlines ? 0 : rules.lag()));
}

/// After this moment, a missed note has left.
inline Seconds linger_ends(const Settings& settings, Seconds deadline) {
  return deadline + settings.highway.miss_linger;
}

/// How far behind song time a hold's ticks and deadlines run.
inline Seconds hold_lag(const Rules& rules) {
  return rules.uncalibrated == Uncalibrated::nothing ? rules.lag() : 0;
}

/// From this moment on, a note that is still held has ended.
inline Seconds hold_completes(const Settings& settings, Seconds end) {
  const Rules& rules = settings.rules;
  return end + hold_lag(rules) + (rules.release == Release::graded ? rules.overhold_after : 0);
}

/// After this moment, a note has left whatever became of it. Documented: `missAfter + 0.35` s past its time.
inline Seconds backstop_deadline(const Settings& settings, Seconds end) {
  return end + (settings.rules.miss_after + settings.highway.backstop);
}

}  // namespace sengoku
