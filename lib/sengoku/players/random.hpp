// Seeded randomness that gives the same bits on every platform: it uses only arithmetic that IEEE 754 fixes,
// and none of the standard library's distributions or logarithms.
#pragma once

#include <cstdint>

namespace sengoku {

/// The value below which `share` (between 0 and 1, neither included) of a standard normal curve lies.
double normal_quantile(double share);

/// Steele, Lea and Flood's SplitMix64.
class Random {
public:
  /// Each `stream` of a seed is a sequence of its own.
  explicit Random(std::uint64_t seed, std::uint64_t stream = 0) : state_(mix(mix(seed) + stream)) {}

  std::uint64_t bits() { return mix(state_ += 0x9E3779B97F4A7C15); }

  /// Between 0 and 1, neither included.
  double uniform() { return (static_cast<double>(static_cast<std::int64_t>(bits() >> 12)) + 0.5) * 0x1p-52; }
  double normal() { return normal_quantile(uniform()); }
  bool chance(double share) { return share > 0 && uniform() < share; }

private:
  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB;
    return bits ^ (bits >> 31);
  }

  std::uint64_t state_;
};

}  // namespace sengoku
