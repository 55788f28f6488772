// How each band's level moves through a beat, averaged over many beats.
#pragma once

#include <vector>

#include "sengoku/audio/drift.hpp"

namespace sengoku::audio {

/// A beat, slice by slice: each band's distance from its mean.
using Shape = std::vector<Levels>;

/// 1 if `other` is the same as `one` in shape and size, but `late` slices late; 0 if they are unrelated.
class Likeness {
public:
  /// Both have the same multiple of four slices, and `one` must outlive this.
  Likeness(const Shape& one, const Shape& other);
  float operator()(int late) const;

private:
  const Shape& one_;
  Shape twice_;
  float scale_;
};

/// Levels wrapped around a cycle of teeth, numbered as the sightings number them.
class Profile {
public:
  Profile(int teeth, int slices_per_tooth);

  /// Takes in `span` teeth around a sighting.
  void add(const Features& features, const Sighting& sighting, int span);

  /// Between two places, in teeth. They wrap around.
  Levels mean(double from, double to) const;
  Levels mean() const { return mean(0, teeth_); }

  /// Each slice is averaged over `width` slices, and each band is in multiples of `unit`.
  Shape shape(const Levels& unit, int width) const;

private:
  struct Slice {
    Levels sum{};
    float count = 0;
  };

  inline Levels mean_of_slices(std::size_t first, std::size_t count) const;

  int teeth_;
  int slices_per_tooth_;
  std::vector<Slice> slices_;
};

}  // namespace sengoku::audio
