#include "sengoku/audio/profile.hpp"

#include <numeric>

namespace sengoku::audio {

namespace {

/// With four slices' sums side by side, so that the loop vectorises and does not wait on one addition.
float dot(const Levels* one, const Levels* other, std::size_t size) {
  std::array<Levels, 4> sums{};
  for (std::size_t i = 0; i < size; i += sums.size()) {
    for (std::size_t k = 0; k < sums.size(); ++k) {
#pragma GCC unroll 1
      for (int band = 0; band < band_count; ++band) sums[k][band] += one[i + k][band] * other[i + k][band];
    }
  }
  for (int band = 0; band < band_count; ++band)
    sums[0][band] += sums[1][band] + sums[2][band] + sums[3][band];
  return std::accumulate(sums[0].begin(), sums[0].end(), 0.0F);
}

}  // namespace

Likeness::Likeness(const Shape& one, const Shape& other)
    : one_(one),
      twice_(2 * other.size()),
      scale_(2 / (dot(one.data(), one.data(), one.size()) + dot(other.data(), other.data(), one.size()) +
                  1e-9F)) {
  std::copy(other.begin(), other.end(), std::copy(other.begin(), other.end(), twice_.begin()));
}

float Likeness::operator()(int late) const {
  const auto size = static_cast<int>(one_.size());
  return scale_ * dot(one_.data(), &twice_[(late % size + size) % size], one_.size());
}

Profile::Profile(int teeth, int slices_per_tooth)
    : teeth_(teeth), slices_per_tooth_(slices_per_tooth), slices_(teeth * slices_per_tooth) {}

void Profile::add(const Features& features, const Sighting& sighting, int span) {
  const Seconds spacing = sighting.comb.spacing;
  const std::span<const Levels> around =
      features.levels_between(sighting.time() - span * spacing / 2, sighting.time() + span * spacing / 2);
  const Seconds first =
      (static_cast<double>(around.data() - features.levels.data()) + 0.5) * features.level_step;
  const double step = features.level_step / spacing * slices_per_tooth_;
  const auto cycle = static_cast<double>(slices_.size());
  double at = wrapped(sighting.tooth + (first - sighting.time()) / spacing, teeth_) * slices_per_tooth_;
  for (const Levels levels : around) {
    Slice& slice = slices_[static_cast<int>(at)];
    for (int band = 0; band < band_count; ++band) slice.sum[band] += levels[band];
    ++slice.count;
    at += step;
    if (at >= cycle) at -= cycle;
  }
}

inline Levels Profile::mean_of_slices(std::size_t first, std::size_t count) const {
  Slice total;
  for (std::size_t at = first; count > 0; --count, ++at) {
    if (at >= slices_.size()) at -= slices_.size();
    const Slice& slice = slices_[at];
    for (int band = 0; band < band_count; ++band) total.sum[band] += slice.sum[band];
    total.count += slice.count;
  }
  const float share = 1 / std::max(total.count, 1.0F);
  for (float& sum : total.sum) sum *= share;
  return total.sum;
}

Levels Profile::mean(double from, double to) const {
  return mean_of_slices(std::lround(wrapped(from, teeth_) * slices_per_tooth_),
                        std::max(1L, std::lround((to - from) * slices_per_tooth_)));
}

Shape Profile::shape(const Levels& unit, int width) const {
  const Levels whole = mean();
  Shape shape(slices_.size());
  Levels scale{};
  for (int band = 0; band < band_count; ++band) scale[band] = 1 / (unit[band] + 1e-9F);
  for (std::size_t slice = 0; slice < shape.size(); ++slice) {
    Levels levels = mean_of_slices(slice, width);
    for (int band = 0; band < band_count; ++band) levels[band] = (levels[band] - whole[band]) * scale[band];
    shape[slice] = levels;
  }
  return shape;
}

}  // namespace sengoku::audio
