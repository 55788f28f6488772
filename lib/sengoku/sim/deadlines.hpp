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
  return time + (settings.rules.miss_after + settings.rules.calibration);
}

/// After this moment, a missed note has left.
inline Seconds linger_ends(const Settings& settings, Seconds deadline) {
  return deadline + settings.highway.miss_linger;
}

/// From this moment on, a held note is completed.
inline Seconds hold_completes(const Settings& settings, Seconds end) {
  return end + settings.rules.calibration;
}

/// After this moment, a note has left whatever became of it.
inline Seconds backstop_deadline(const Settings& settings, Seconds end) {
  return end + (settings.rules.miss_after + settings.highway.backstop);
}

}  // namespace sengoku
