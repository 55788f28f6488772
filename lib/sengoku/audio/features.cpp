// Questions about what was heard in a track.
#include <algorithm>
#include <cmath>

#include "sengoku/audio/onsets.hpp"

namespace sengoku::audio {

std::span<const Onset> Features::between(Seconds from, Seconds to) const {
  return {std::ranges::lower_bound(onsets, from, {}, &Onset::time),
          std::ranges::lower_bound(onsets, to, {}, &Onset::time)};
}

std::span<const Levels> Features::levels_between(Seconds from, Seconds to) const {
  const auto at = [&](Seconds time) {
    return levels.begin() + std::clamp<long>(std::lround(time / level_step), 0, std::ssize(levels));
  };
  return {at(from), at(to)};
}

Levels Features::mean_level(Seconds from, Seconds to) const {
  const std::span<const Levels> some = levels_between(from, to);
  Levels mean{};
  for (const Levels& level : some) {
    for (int band = 0; band < band_count; ++band) mean[band] += level[band];
  }
  for (float& sum : mean) sum /= std::max(1.0F, static_cast<float>(some.size()));
  return mean;
}

std::vector<Interval> Features::silences() const {
  constexpr Seconds longest_rest = 2;
  constexpr Seconds edge = 0.1;  // A note this near to a sound may be meant for it.
  constexpr float full_scale = 4;
  float peak = 0;
  for (const Levels& level : levels) peak = std::max(peak, std::ranges::max(level));
  const float floor = std::min(peak, full_scale) / 1000;
  std::vector<Interval> found;
  Seconds last_sound = -edge;
  for (std::size_t i = 0; i <= levels.size(); ++i) {
    if (i < levels.size() && std::ranges::max(levels[i]) <= floor) continue;
    const Seconds time = static_cast<double>(i) * level_step;
    if (time - last_sound > longest_rest) found.push_back({.from = last_sound + edge, .until = time - edge});
    last_sound = time;
  }
  return found;
}

}  // namespace sengoku::audio
