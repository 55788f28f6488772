// Where in the beat a track's sounds start. A comb takes whichever instrument is strongest in a window to be
// on the tooth, though a bass may speak 20 ms after the kick; the groove knows each one's place.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sengoku/audio/pattern.hpp"

namespace sengoku::audio {

class Groove {
public:
  /// Learns from the sightings that lie on the pulse's comb.
  Groove(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings);

  /// The sighting, moved to where its onsets fit the groove.
  Sighting aligned(const Features& features, Sighting sighting) const;

  /// How often sounds start at a place: 1 at the commonest.
  double density(double tooth) const { return whole_[whole_.bin_of(tooth)] / (whole_.peak() + 1e-9); }

  /// The places where the density peaks.
  std::vector<double> landmarks() const;
  std::optional<double> landmark_near(double tooth, Seconds within) const;

private:
  struct Landmark {
    double tooth = 0;
    double precision = 0;  ///< Near 1 if its onsets hardly scatter.
  };

  double distance(double from, double to) const;
  Landmark landmark_at(double peak, std::span<const Hit> hits) const;
  void find_landmarks(std::span<const Hit> hits);
  bool copies_typical(std::span<const Hit> hits, const Match& match, double shift, double rather_than) const;
  bool is_shifted_copy(std::span<const Hit> hits, const Match& match) const;
  double coarse_shift(std::span<const Hit> hits, double onto_pulse) const;
  double fine_shift(std::span<const Hit> hits, double shift) const;

  Pulse pulse_;
  Pattern typical_;                ///< Of the window that most others are like.
  Pattern whole_;                  ///< Of the whole track.
  Pattern usual_;                  ///< The same, with every usual place as good as another.
  std::vector<Landmark> nearest_;  ///< For each bin, the landmark in reach of it, if any.
};

}  // namespace sengoku::audio
