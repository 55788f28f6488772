// The tempo of a track as a whole.
#pragma once

#include "sengoku/audio/comb.hpp"

namespace sengoku::audio {

/// The subdivision that most onsets fall on. Which of its teeth are beats is not yet known.
struct Pulse {
  Comb comb;
  int teeth = 4;  ///< In a beat: sixteenths, or 3 for triplets.

  Seconds beat() const { return comb.spacing * teeth; }
};

/// The likeliest pulse from 108 to 216 BPM, even if there is only noise.
Pulse find_pulse(const Features& features);

/// The best pulse whose beat lasts very nearly `beat`.
Pulse pulse_at(const Features& features, Seconds beat);

}  // namespace sengoku::audio
