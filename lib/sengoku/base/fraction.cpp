#include "sengoku/base/fraction.hpp"

#include <array>
#include <bit>
#include <charconv>
#include <cmath>

namespace sengoku {

std::optional<Fraction> simplest_fraction(Beats beat, std::int64_t largest, Beats tolerance) {
  for (std::int64_t denominator = 1; denominator <= largest; ++denominator) {
    const Fraction nearest{nearest_whole(beat * static_cast<double>(denominator)), denominator};
    if (std::abs(nearest.value() - beat) <= tolerance) return nearest;
  }
  return std::nullopt;
}

std::string number_text(double value) {
  std::array<char, 40> buffer{};
  const double size = std::abs(value);
  const bool plain = size == 0 || (size >= 1e-6 && size < 1e15);
  const auto style = plain ? std::chars_format::fixed : std::chars_format::scientific;
  return {buffer.data(), std::to_chars(buffer.data(), buffer.data() + buffer.size(), value, style).ptr};
}

std::string beat_text(Beats beat) {
  // 240 covers the sum or difference of any two ticks that the editors can place.
  const std::optional<Fraction> exact = simplest_fraction(beat, 240);
  if (!exact || std::has_single_bit(static_cast<std::uint64_t>(exact->denominator))) return number_text(beat);
  const auto [numerator, denominator] = *exact;
  const std::string over = "/" + std::to_string(denominator);
  if (numerator < denominator) return std::to_string(numerator) + over;
  return std::to_string(numerator / denominator) + "+" + std::to_string(numerator % denominator) + over;
}

}  // namespace sengoku
