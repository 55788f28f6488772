// How well onsets line up with evenly spaced teeth: the one measure behind both tempo and drift.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

#include "sengoku/audio/onsets.hpp"

namespace sengoku::audio {

/// What is left of `value` after whole cycles: from 0 to just under `cycle`.
inline double wrapped(double value, double cycle) {
  const double rest = value - cycle * static_cast<double>(static_cast<std::int64_t>(value / cycle));
  return std::min(rest < 0 ? rest + cycle : rest, cycle * (1 - 1e-12));
}

/// Teeth at `origin` plus every multiple of `spacing`.
struct Comb {
  Seconds origin = 0;
  Seconds spacing = 0;
  double score =
      0;  ///< How much more onset weight is on the teeth than chance would put there, in deviations.

  double tooth_near(Seconds time) const { return std::floor((time - origin) / spacing + 0.5); }
  /// Positive if `time` is after its nearest tooth.
  Seconds miss(Seconds time) const { return time - origin - tooth_near(time) * spacing; }
};

/// An onset this far from a tooth no longer counts for it.
inline constexpr Seconds tooth_reach = 0.007;

/// Tukey's biweight: 1 for no miss, and 0 from `reach` on.
inline double closeness(Seconds miss, Seconds reach) {
  const double near = std::max(0.0, 1 - miss * miss / (reach * reach));
  return near * near;
}

/// Onsets wrapped around one spacing, which scores every shift of a comb at once.
class Fold {
public:
  Fold(std::span<const Onset> onsets, Seconds origin, Seconds spacing);

  /// The best comb whose teeth are within `reach` of the origin's.
  Comb best(Seconds reach = never) const;

private:
  static constexpr int bins = 64;
  Seconds origin_;
  Seconds spacing_;
  std::array<float, bins> scores_{};
};

/// The best of the combs whose spacings are `spacing` times 1 + `step` * i, for i from -`steps` to `steps`.
Comb best_comb_near(std::span<const Onset> onsets, Seconds origin, Seconds spacing, double step, int steps);

}  // namespace sengoku::audio
