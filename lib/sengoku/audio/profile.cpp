#include "sengoku/audio/profile.hpp"

namespace sengoku::audio {

Profile::Profile(int teeth, int slices_per_tooth)
    : teeth_(teeth), slices_per_tooth_(slices_per_tooth), slices_(teeth * slices_per_tooth) {}

void Profile::add(const Features& features, const Sighting& sighting, int span) {
  const double step = features.level_step / sighting.comb.spacing;  // In teeth.
  const double middle = sighting.time() / features.level_step;
  const auto index = [&](double teeth) {
    return std::clamp<long>(std::lround(middle + teeth / step), 0, std::ssize(features.levels));
  };
  const long first = index(-span / 2.0);
  const long end = index(span / 2.0);
  const auto cycle = static_cast<double>(slices_.size());
  double at = wrapped(sighting.tooth + (static_cast<double>(first) + 0.5 - middle) * step, teeth_) *
              slices_per_tooth_;
  for (long i = first; i < end; ++i, at += step * slices_per_tooth_) {
    if (at >= cycle) at -= cycle;
    Slice& slice = slices_[static_cast<int>(at)];
    const Levels levels = features.levels[i];
    for (int band = 0; band < band_count; ++band) slice.sum[band] += levels[band];
    ++slice.count;
  }
}

Levels Profile::mean(double from, double to) const {
  const long first = std::lround(wrapped(from, teeth_) * slices_per_tooth_);
  const long end = first + std::max(1L, std::lround((to - from) * slices_per_tooth_));
  Slice total;
  for (long i = first; i < end; ++i) {
    const Slice& slice = slices_[i % slices_.size()];
    for (int band = 0; band < band_count; ++band) total.sum[band] += slice.sum[band];
    total.count += slice.count;
  }
  for (float& sum : total.sum) sum /= std::max(total.count, 1.0F);
  return total.sum;
}

}  // namespace sengoku::audio
