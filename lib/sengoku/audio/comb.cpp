#include "sengoku/audio/comb.hpp"

#include <algorithm>

namespace sengoku::audio {

Fold::Fold(std::span<const Onset> onsets, Seconds origin, Seconds spacing)
    : origin_(origin), spacing_(spacing) {
  constexpr double whole_turns = 0x1p32;  // Keeps positions positive, so that a cast rounds down.
  const double bins_per_second = bins / spacing;
  std::array<float, 3 * bins> weights{};
  float sum = 0;
  float squares = 0.25F;  // Keeps a handful of faint onsets from scoring.
  for (const Onset& onset : onsets) {
    const auto bin = static_cast<std::int64_t>((onset.time - origin) * bins_per_second + (whole_turns + 0.5));
    weights[bin & (bins - 1)] += onset.weight;
    sum += onset.weight;
    squares += onset.weight * onset.weight;
  }
  for (const int copy : {bins, 2 * bins}) std::copy_n(weights.begin(), bins, weights.begin() + copy);

  // A tooth is a triangle. Its mean and variance are what an onset at a random time would score.
  const auto reach = static_cast<float>(std::min(tooth_reach * bins_per_second, bins / 4.0));
  std::array<float, bins> hits{};
  float mean = 0;
  float mean_square = 0;
  for (int shift = -static_cast<int>(reach); shift <= static_cast<int>(reach); ++shift) {
    const float height = 1 - static_cast<float>(std::abs(shift)) / reach;
    for (int i = 0; i < bins; ++i) hits[i] += height * weights[bins + i + shift];
    mean += height / bins;
    mean_square += height * height / bins;
  }
  const float scale = 1 / std::sqrt(squares * (mean_square - mean * mean));
  for (int i = 0; i < bins; ++i) scores_[i] = (hits[i] - mean * sum) * scale;
}

Comb Fold::best(Seconds reach) const {
  const int most = static_cast<int>(std::min(reach / spacing_, 0.5) * bins);
  int best = 0;
  float score = scores_[0];
  for (int shift = -most; shift <= most; ++shift) {
    const float here = scores_[shift & (bins - 1)];
    best = here > score ? shift : best;
    score = std::max(score, here);
  }
  return {.origin = origin_ + best * spacing_ / bins, .spacing = spacing_, .score = score};
}

Comb best_comb_near(std::span<const Onset> onsets, Seconds origin, Seconds spacing, double step, int steps) {
  Comb best = Fold(onsets, origin, spacing).best();
  for (int i = -steps; i <= steps; ++i) {
    const Comb comb = Fold(onsets, origin, spacing * (1 + step * i)).best();
    if (comb.score > best.score) best = comb;
  }
  return best;
}

}  // namespace sengoku::audio
