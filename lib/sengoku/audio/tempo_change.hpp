// Names the first change of tempo in a track from the shape of its drift.
#pragma once

#include <span>

#include "sengoku/audio/track.hpp"

namespace sengoku {

/// A splice is a jump in drift, a step is a corner and a ramp is a curve. `drift` is from a grid of `bpm`,
/// and not empty. Scatter well within `tolerance` is ignored.
TempoChange first_change(std::span<const Drift> drift, double bpm, Seconds tolerance);

}  // namespace sengoku
