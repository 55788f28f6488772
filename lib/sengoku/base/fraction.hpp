// Beats as fractions. A beat is stored as the double nearest to its fraction, so "16+1/3" and "49/3" are the
// same number, and the fraction can be had back.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// `std::llround`, without the call that would slow each loop over a chart.
inline std::int64_t nearest_whole(double value) {
  return static_cast<std::int64_t>(value + std::copysign(0.5, value));
}

struct Fraction {
  std::int64_t numerator = 0;
  std::int64_t denominator = 1;

  constexpr Beats value() const { return static_cast<double>(numerator) / static_cast<double>(denominator); }
};

/// The simplest fraction within `tolerance` of `beat`, if one has a denominator up to `largest`.
std::optional<Fraction> simplest_fraction(Beats beat, std::int64_t largest, Beats tolerance = 0);

/// The shortest decimal that reads back as the same double.
std::string number_text(double value);

/// A beat as an author would type it, and that reads back the same: "16", "16.25", "16+1/3", "-1/3".
std::string beat_text(Beats beat);

}  // namespace sengoku
