// Which tooth of the pulse is the beat. Onsets cannot say, so this goes by how each band's level moves.
#pragma once

#include <span>

#include "sengoku/audio/drift.hpp"

namespace sengoku::audio {

/// Corrects the count of teeth after a jump by whole teeth, which leaves the onsets in line but not the kick.
void recount_slips(const Features& features, int teeth, std::span<Sighting> sightings);

struct Kick {
  int tooth = 0;
  int count = 1;  ///< How many evenly spaced teeth sound like that one.
};

/// Finds the kick in a cycle of `teeth` teeth, counted as the sightings count them.
Kick find_kick(const Features& features, int teeth, std::span<const Sighting> sightings);

}  // namespace sengoku::audio
