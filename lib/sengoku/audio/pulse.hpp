// The tempo of a track as a whole.
#pragma once

#include <optional>
#include <vector>

#include "sengoku/audio/comb.hpp"

namespace sengoku::audio {

/// The subdivision that most onsets fall on. Which of its teeth are beats is not yet known.
struct Pulse {
  Comb comb;
  int teeth = 4;  ///< In a beat: sixteenths, or 3 for triplets.

  Seconds beat() const { return comb.spacing * teeth; }
};

/// Whether the pulse has that tempo, to `within` a share of it, halved or doubled any number of times.
bool is_octave_of(const Pulse& pulse, double bpm, double within = 0.0015);

/// The strongest pulse from 108 to 216 BPM, even if there is only noise, and the one at an octave of `hint`
/// if that is another. The hinted one is first if the levels swing more with it.
std::vector<Pulse> likely_pulses(const Features& features, std::optional<double> hint);

/// The best pulse whose beat lasts very nearly `beat`.
Pulse pulse_at(const Features& features, Seconds beat);

}  // namespace sengoku::audio
