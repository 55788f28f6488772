#include "sengoku/audio/pattern.hpp"

#include <numeric>

namespace sengoku::audio {

std::vector<Hit> hits_around(const Features& features, const Sighting& sighting, int teeth) {
  const Seconds half = teeth * sighting.comb.spacing / 2;
  const std::span<const Onset> onsets = features.between(sighting.time() - half, sighting.time() + half);
  std::vector<Hit> hits;
  hits.reserve(onsets.size());
  for (const Onset& onset : onsets) {
    hits.push_back({.tooth = sighting.tooth + (onset.time - sighting.time()) / sighting.comb.spacing,
                    .weight = onset.weight});
  }
  return hits;
}

double Match::best() const {
  const auto top = std::ranges::max_element(scores);
  return *top > 0 ? static_cast<double>(most - (top - scores.begin())) / bins_per_tooth : 0;
}

float Match::at(double shift) const {
  return std::abs(shift) <= 0.5 ? scores[most - std::lround(shift * bins_per_tooth)] : 0;
}

Pattern::Pattern(std::span<const Hit> hits, int teeth) : teeth_(teeth), values_(teeth * bins_per_tooth) {
  for (const Hit& hit : hits) {
    const int bin = bin_of(hit.tooth);
    for (const int near : {-2, -1, 0, 1, 2})
      values_[around(bin + near)] += hit.weight * static_cast<float>(3 - std::abs(near));
  }
  const float scale = 1 / (std::sqrt(likeness(*this)) + 1e-9F);
  for (float& value : values_) value *= scale;
}

int Pattern::bin_of(double tooth) const {
  constexpr double whole_turns =
      3 * 0x1p28;  // Of either size of beat. Keeps bins positive, so a cast rounds down.
  const auto bin = static_cast<unsigned>(tooth * bins_per_tooth + (whole_turns + 0.5));
  return static_cast<int>(teeth_ == 4 ? bin % (4 * bins_per_tooth) : bin % (3 * bins_per_tooth));
}

float Pattern::likeness(const Pattern& other) const {
  return std::transform_reduce(values_.begin(), values_.end(), other.values_.begin(), 0.0F);
}

Match Pattern::match(std::span<const Hit> hits) const {
  std::array<float, 4 * bins_per_tooth + 2 * Match::most + 4> padded{};
  std::ranges::copy(values_, std::copy(values_.end() - Match::most, values_.end(), padded.begin()));
  std::copy_n(values_.begin(), Match::most, padded.begin() + Match::most + bins());
  // Rounded up to whole vectors.
  std::array<float, 2 * Match::most + 4> sums{};
  for (const Hit& hit : hits) {
    const float* near = &padded[bin_of(hit.tooth)];
    const float weight = hit.weight;
#pragma GCC unroll 1
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * near[i];
  }
  Match match;
  std::copy_n(sums.begin(), match.scores.size(), match.scores.begin());
  return match;
}

Pattern Pattern::capped(float most) const {
  Pattern pattern = *this;
  for (float& value : pattern.values_) value = std::min(value, most);
  return pattern;
}

}  // namespace sengoku::audio
