// Facts about an imagined track, for testing what judges and reports them.
#pragma once

#include "sengoku/audio/track.hpp"

namespace sengoku::testing {

/// Three minutes on `grid`, with a point every second that is `drift(time)` late.
template <class Late>
TrackFacts track_on(Grid grid, Late drift) {
  TrackFacts facts{.duration = 180, .grid = grid};
  for (int second = 1; second < 180; ++second) {
    facts.drift.push_back({.time = 1.0 * second, .drift = drift(1.0 * second)});
  }
  return facts;
}

inline TrackFacts track_on(Grid grid) {
  return track_on(grid, [](Seconds) { return 0.0; });
}

}  // namespace sengoku::testing
