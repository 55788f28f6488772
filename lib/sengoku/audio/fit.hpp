// The one tempo that most of a track keeps to.
#pragma once

#include <span>

#include "sengoku/audio/drift.hpp"

namespace sengoku::audio {

/// The comb that most sightings lie on, its teeth numbered as theirs are. Those more than a few milliseconds
/// from it hardly pull on it, so a splice or a soft intro cannot tilt it. Needs a sighting.
Comb dominant_comb(std::span<const Sighting> sightings);

}  // namespace sengoku::audio
