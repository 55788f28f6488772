// A splice by whole sixteenths leaves every onset on the comb. Only the sound of the beat shows it.
#pragma once

#include <span>

#include "sengoku/audio/drift.hpp"

namespace sengoku::audio {

/// Renumbers the sightings' teeth so that the same tooth of every beat sounds the same. Needs a sighting.
void recount_slips(const Features& features, const Pulse& pulse, std::span<Sighting> sightings);

}  // namespace sengoku::audio
