// From samples to the little that tempo needs: when sounds start, and how loud each band is.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sengoku/base/time.hpp"

namespace sengoku::audio {

struct Onset {
  Seconds time = 0;
  float weight = 0;  ///< Up to 1, for a sharp attack.
};

/// Amplitudes: below about 100 Hz, to 400 Hz, to 3 kHz, and above.
enum Band { sub, punch, middle, treble, band_count };
using Levels = std::array<float, band_count>;

struct Features {
  Seconds duration = 0;
  std::vector<Onset> onsets;  ///< Ascending.
  std::vector<Levels> levels;
  Seconds level_step = 0;  ///< About 6 ms.

  std::span<const Onset> between(Seconds from, Seconds to) const;
  std::span<const Levels> levels_between(Seconds from, Seconds to) const;
  /// 0 outside the track.
  Levels mean_level(Seconds from, Seconds to) const;
  /// Ascending. A silence is longer than a rest, and 60 dB under the track's loudest moment.
  std::vector<Interval> silences() const;
};

/// Fills a buffer with interleaved samples, padded with silence, and returns how many frames were real.
using ReadSamples = std::function<std::int64_t(std::span<float>)>;

Features extract_features(int rate, int channels, const ReadSamples& read);

}  // namespace sengoku::audio
