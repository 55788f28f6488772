// Follows the pulse through a track, a few beats at a time.
#pragma once

#include <span>
#include <vector>

#include "sengoku/audio/pulse.hpp"

namespace sengoku::audio {

inline constexpr int window_beats = 8;
inline constexpr int window_stride = 2;

/// The pulse as it is in one window.
struct Sighting {
  Comb comb;            ///< Its origin is the tooth nearest to the middle of the onsets that it rests on.
  double tooth = 0;     ///< How many teeth the music has played from the pulse's origin to there.
  bool jumped = false;  ///< It is further from the sighting before than a late instrument would be.
  bool faint = false;   ///< Only several windows together show it.

  Seconds time() const { return comb.origin; }
  Seconds lateness(const Comb& pulse) const { return time() - pulse.origin - tooth * pulse.spacing; }
};

/// Ascending. A window with no clear pulse gives none. A jump is taken to be the least that would explain it.
std::vector<Sighting> follow_pulse(const Features& features, const Pulse& pulse);

/// Without the sightings that disagree with those on both sides of them.
std::vector<Sighting> without_strays(std::span<const Sighting> sightings, const Comb& pulse);

}  // namespace sengoku::audio
