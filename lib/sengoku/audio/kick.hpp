// Which of the sounds in a beat is the kick. A bass may be louder, so loudness is only part of it.
#pragma once

#include <span>
#include <vector>

#include "sengoku/audio/groove.hpp"

namespace sengoku::audio {

struct Kick {
  double tooth = 0;    ///< Where the beat starts, in teeth from the pulse's origin.
  bool clear = false;  ///< No other place in the beat is nearly as likely.
};

Kick find_kick(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings,
               const Groove& groove);

/// How much like a kick each of `count` beats in a row is, given where one starts. A lead of 1 is slight and
/// one of 5 is plain.
std::vector<double> kick_scores(const Features& features, const Pulse& pulse,
                                std::span<const Sighting> sightings, double first_tooth, int count);

}  // namespace sengoku::audio
