// Units of time, how two times compare, and the grid that turns beats into seconds.
#pragma once

#include <cmath>
#include <limits>

namespace sengoku {

using Seconds = double;
using Beats = double;

/// Two times this close are equal, so a press typed on a window's edge is inside it on every beat.
inline constexpr Seconds instant = 1e-9;
inline constexpr Seconds never = std::numeric_limits<Seconds>::infinity();
inline constexpr Beats beats_per_bar = 4;

constexpr bool exceeds(Seconds time, Seconds limit) { return time - limit > instant; }
constexpr bool at_most(Seconds time, Seconds limit) { return !exceeds(time, limit); }
constexpr bool at_least(Seconds time, Seconds limit) { return !exceeds(limit, time); }

constexpr double to_ms(Seconds time) { return time * 1000; }
constexpr Seconds from_ms(double milliseconds) { return milliseconds / 1000; }

/// Both ends included.
struct Interval {
  Seconds from = 0;
  Seconds until = 0;
};

/// One fixed tempo, and where its beat 0 falls in the track.
struct Grid {
  double bpm = 120;
  Seconds offset = 0;

  constexpr Seconds beat_to_time(Beats beat) const { return offset + beat * 60 / bpm; }
  constexpr Beats time_to_beat(Seconds time) const { return (time - offset) * bpm / 60; }
  constexpr Seconds beat_length() const { return 60 / bpm; }
};

}  // namespace sengoku
