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
    const int bin = bin_of(hit.tooth) + bins();
    for (const int near : {-2, -1, 0, 1, 2}) {
      values_[(bin + near) % bins()] += hit.weight * static_cast<float>(3 - std::abs(near));
    }
  }
  const float scale = 1 / (std::sqrt(likeness(*this)) + 1e-9F);
  for (float& value : values_) value *= scale;
}

int Pattern::bin_of(double tooth) const {
  return static_cast<int>(wrapped(tooth + 0.5 / bins_per_tooth, teeth_) * bins_per_tooth);
}

float Pattern::likeness(const Pattern& other) const {
  return std::transform_reduce(values_.begin(), values_.end(), other.values_.begin(), 0.0F);
}

Match Pattern::match(std::span<const Hit> hits) const {
  std::vector<float> padded(values_.size() + 2 * Match::most);
  std::ranges::copy(values_, std::copy(values_.end() - Match::most, values_.end(), padded.begin()));
  std::copy_n(values_.begin(), Match::most, padded.end() - Match::most);
  Match match;
  for (const Hit& hit : hits) {
    const float* around = &padded[bin_of(hit.tooth)];
    for (std::size_t i = 0; i < match.scores.size(); ++i) match.scores[i] += hit.weight * around[i];
  }
  return match;
}

Pattern Pattern::capped(float most) const {
  Pattern pattern = *this;
  for (float& value : pattern.values_) value = std::min(value, most);
  return pattern;
}

}  // namespace sengoku::audio
