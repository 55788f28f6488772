// A fault shorter than a window is outvoted by the rest of the window. Single beats show it, where they are
// near copies of the track's usual beat.
#pragma once

#include <span>
#include <vector>

#include "sengoku/audio/drift.hpp"
#include "sengoku/audio/track.hpp"

namespace sengoku::audio {

/// Puts into `drift`, which is ascending, each run of beats that is further from the pulse than it shows.
void add_excursions(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings,
                    std::vector<Drift>& drift);

}  // namespace sengoku::audio
