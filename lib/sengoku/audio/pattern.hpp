// Onsets by their place in the beat. Places are in teeth from the pulse's origin, and wrap around the beat.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "sengoku/audio/drift.hpp"

namespace sengoku::audio {

inline constexpr int bins_per_tooth = 64;

struct Hit {
  double tooth = 0;
  float weight = 0;
};

/// The onsets in `teeth` teeth around a sighting, placed by its comb.
std::vector<Hit> hits_around(const Features& features, const Sighting& sighting, int teeth);

/// How well some hits match a pattern, for each shift that they may be late by, up to half a tooth either
/// way.
struct Match {
  static constexpr int most = bins_per_tooth / 2;
  std::array<float, 2 * most + 1> scores{};  ///< From the latest to the earliest.

  double best() const;
  /// 0 if the shift is out of range.
  float at(double shift) const;
};

/// Hits wrapped around one beat and blurred by a few milliseconds, as a vector of length 1.
class Pattern {
public:
  Pattern(std::span<const Hit> hits, int teeth);

  int bins() const { return static_cast<int>(values_.size()); }
  int bin_of(double tooth) const;
  float operator[](int bin) const { return values_[around(bin)]; }
  float peak() const { return std::ranges::max(values_); }

  /// 1 if the two are the same.
  float likeness(const Pattern& other) const;
  Match match(std::span<const Hit> hits) const;
  Pattern capped(float most) const;

private:
  int around(int bin) const { return bin < 0 ? bin + bins() : bin < bins() ? bin : bin - bins(); }

  int teeth_;
  std::vector<float> values_;
};

}  // namespace sengoku::audio
