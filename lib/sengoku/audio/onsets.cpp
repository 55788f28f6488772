// Everything that runs once a sample is here, as fixed-length loops that compilers vectorise.
#include "sengoku/audio/onsets.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <numeric>

namespace sengoku::audio {
namespace {

constexpr double working_rate =
    22'050;               // Roughly: a track's rate is divided or multiplied by a whole number.
constexpr int hop = 32;   // Working samples: about 1.4 ms.
constexpr int hops = 64;  // In a block.
constexpr int block = hop * hops;
constexpr int hops_per_level = 4;
constexpr Seconds usual_length = 300;

template <int size>
using Floats = std::array<float, size>;
using Energy = Floats<hops>;

/// Sums each run of `run` values.
template <int run>
void sum_runs(const float* __restrict in, float* __restrict out, int count) {
  for (int i = 0; i < count; ++i) {
    float sum = in[i * run];
    for (int j = 1; j < run; ++j) sum += in[i * run + j];
    out[i] = sum;
  }
}

/// The same for runs of four, as in 44.1 kHz stereo: two rounds of pairs take fewer shuffles.
void sum_fours(const float* __restrict in, float* __restrict out, int count) {
  constexpr int part = 128;  // Divides a block at any rate.
  for (int i = 0; i < count; i += part) {
    alignas(32) Floats<2 * part> pairs;
    sum_runs<2>(in + 4 * i, pairs.data(), 2 * part);
    sum_runs<2>(pairs.data(), out + i, part);
  }
}

/// Turns over any channel that is the inverse of the first, since the two would cancel in a mix.
class Polarity {
public:
  explicit Polarity(int channels) : pairs_(channels) {}

  void mend(std::span<float> samples) {
    const std::size_t channels = pairs_.size();
    for (std::size_t channel = 1; channel < channels; ++channel) {
      Pair now;
      for (std::size_t i = 0; i < samples.size(); i += channels * stride) {
        now.product += samples[i] * samples[i + channel];
        now.squares += samples[i] * samples[i] + samples[i + channel] * samples[i + channel];
      }
      Pair& pair = pairs_[channel];
      if (now.squares > 0 && now.squares < 1e30F)
        pair = {.product = 0.8F * pair.product + now.product, .squares = 0.8F * pair.squares + now.squares};
      if (pair.product >= -0.35F * pair.squares) continue;
      for (std::size_t i = channel; i < samples.size(); i += channels) samples[i] = -samples[i];
    }
  }

private:
  static constexpr std::size_t stride = 61;  // Frames. A few are enough to tell.
  struct Pair {
    float product = 0;
    float squares = 0;
  };
  std::vector<Pair> pairs_;
};

/// Reads blocks of one channel at about the working rate.
class Mixer {
public:
  Mixer(int rate, int channels)
      : merged_(std::max(1, static_cast<int>(std::lround(rate / working_rate)))),
        repeats_(static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::ceil(15'000.0 / rate))))),
        run_(merged_ * channels),
        step_(static_cast<double>(merged_) / repeats_ / rate),
        samples_(block / repeats_ * run_),
        polarity_(channels) {}

  Seconds step() const { return step_; }

  std::int64_t read(const ReadSamples& source, float* mono) {
    const std::int64_t frames = source(samples_);
    polarity_.mend(samples_);
    const int count = block / repeats_;
    const float* in = samples_.data();
    switch (run_) {
      case 1: sum_runs<1>(in, mono, count); break;
      case 2: sum_runs<2>(in, mono, count); break;
      case 4: sum_fours(in, mono, count); break;
      case 8: sum_runs<8>(in, mono, count); break;
      default:
        for (int i = 0; i < count; ++i, in += run_) mono[i] = std::reduce(in, in + run_);
    }
    if (repeats_ > 1) {
      for (int i = block - 1; i > 0; --i) mono[i] = mono[i / repeats_];
    }
    return frames;
  }

private:
  int merged_;
  int repeats_;
  int run_;
  Seconds step_;
  std::vector<float> samples_;
  Polarity polarity_;
};

/// The mean square of each of `count` runs of `signal`. A run that is not finite counts as silence.
template <int count, std::size_t size>
Floats<count> energy_of(const std::array<float, size>& signal) {
  constexpr int run = size / count;
  constexpr int lanes = std::min(run, 4);
  Floats<count * lanes> partial;
  for (int i = 0; i < count; ++i) {
    Floats<lanes> sums{};
    for (int j = 0; j < run; j += lanes) {
#pragma GCC unroll 1  // Unrolled, GCC would vectorise across runs instead, with a shuffle for every sample.
      for (int k = 0; k < lanes; ++k) sums[k] += signal[i * run + j + k] * signal[i * run + j + k];
    }
    std::ranges::copy(sums, &partial[i * lanes]);
  }
  Floats<count> energy;
  sum_runs<lanes>(partial.data(), energy.data(), count);
  for (float& value : energy) value = (value < 1e30F ? value : 0) / run;
  return energy;
}

/// One level of a Laplacian pyramid: splits `size` samples into their top octave and the rest, at half the
/// rate.
template <int size>
struct Octave {
  static constexpr int lead = 8;             ///< A whole vector, which keeps the input aligned.
  alignas(32) Floats<lead + size> signal{};  ///< Starts with the last samples of the block before.
  alignas(32) Floats<size> top{};  ///< At the full rate, or a click's energy would depend on where it fell.

  float* input() { return &signal[lead]; }

  void split(float* __restrict rest) {
    for (int i = 0; i < size; ++i)
      top[i] = 0.5F * signal[lead + i - 1] - 0.25F * (signal[lead + i - 2] + signal[lead + i]);
    for (int i = 0; i < size / 2; ++i) rest[i] = signal[lead + 2 * i] - top[2 * i + 1];
    std::copy(signal.end() - lead, signal.end(), signal.begin());
  }
};

/// Within 0.09 of log2, plus a constant, and the same on every platform.
float rough_log2(float value) { return static_cast<float>(std::bit_cast<std::int32_t>(value)) * 0x1p-23F; }

/// By halves, because a running maximum does not vectorise.
template <std::size_t size>
float loudest(std::array<float, size> energy) {
  if constexpr (size == 1) {
    return energy[0];
  } else {
    Floats<size / 2> halved;
    for (std::size_t i = 0; i < size / 2; ++i) halved[i] = std::max(energy[i], energy[i + size / 2]);
    return loudest(halved);
  }
}

/// How far a band's energy rises above all of the last 23 ms. That outlasts a cycle of a bass note, whose
/// every edge would otherwise be an onset.
class Rise {
public:
  void add(const Energy& energy, float least_floor, Energy& strength) {
    // The floor keeps a codec's pre-echo, and noise in a silent band, from counting.
    floor_ = std::max({floor_ * 0.85F, loudest(energy) * 0.003F, least_floor});
    std::copy(history_.end() - memory, history_.end(), history_.begin());
    std::ranges::copy(energy, history_.begin() + memory);
    Floats<memory + hops> peak = history_;
    for (int reach = 1; reach < memory; reach *= 2) {  // Each round doubles the span of every maximum.
      for (int i = 0; i < memory + hops - reach; ++i) peak[i] = std::max(peak[i], peak[i + reach]);
    }
    for (int i = 0; i < hops; ++i) {
      strength[i] += rough_log2(std::max(energy[i], peak[i]) + floor_) - rough_log2(peak[i] + floor_);
    }
  }

private:
  static constexpr int memory = 16;
  Floats<memory + hops> history_{};
  float floor_ = 0;
};

class Analyser {
public:
  float* input() { return first_.input(); }

  /// Appends the block's levels, and returns its onset strength, in doublings of energy.
  Energy analyse(std::vector<Levels>& levels) {
    first_.split(second_.input());
    second_.split(third_.input());
    third_.split(fourth_.input());
    fourth_.split(fifth_.input());
    fifth_.split(sixth_.input());
    sixth_.split(bottom_.data());
    std::array bands{energy_of<hops>(first_.top), energy_of<hops>(second_.top), energy_of<hops>(third_.top),
                     energy_of<hops>(fourth_.top), energy_of<hops>(fifth_.top)};
    const float level = add_levels(bands, levels);
    Energy strength{};
    for (std::size_t i = 0; i < bands.size(); ++i) rises_[i].add(bands[i], 1e-9F + 1e-6F * level, strength);
    return strength;
  }

private:
  /// Returns the block's greatest energy below the onset bands.
  float add_levels(const std::array<Energy, 5>& bands, std::vector<Levels>& levels) const {
    constexpr int count = hops / hops_per_level;
    const auto lowest = energy_of<count>(bottom_);
    const auto low = energy_of<count>(sixth_.top);
    std::array<Floats<count>, 4> upper;
    for (int i = 0; i < 4; ++i) sum_runs<hops_per_level>(bands[i].data(), upper[i].data(), count);
    for (int i = 0; i < count; ++i) {
      levels.push_back({std::sqrt(lowest[i]), std::sqrt(low[i]),
                        std::sqrt((upper[2][i] + upper[3][i]) / hops_per_level),
                        std::sqrt((upper[0][i] + upper[1][i]) / hops_per_level)});
    }
    return loudest(lowest) + loudest(low);
  }

  Octave<block> first_;
  Octave<block / 2> second_;
  Octave<block / 4> third_;
  Octave<block / 8> fourth_;
  Octave<block / 16> fifth_;
  Octave<block / 32> sixth_;
  Floats<block / 64> bottom_{};
  std::array<Rise, 5> rises_;
};

/// Turns each peak of onset strength into an onset at the peak's centre.
class PeakPicker {
public:
  explicit PeakPicker(Seconds hop_length) : hop_length_(hop_length) {}

  void add(const Energy& strength, std::vector<Onset>& onsets) {
    std::copy(recent_.end() - 2 * reach, recent_.end(), recent_.begin());
    std::ranges::copy(strength, recent_.begin() + 2 * reach);
    for (int i = 0; i < hops; ++i) {
      if (recent_[i + reach] < faintest / 2) continue;
      const std::span<const float> around(&recent_[i], 2 * reach + 1);
      if (std::ranges::max_element(around) == around.begin() + reach) pick(around, first_hop_ + i, onsets);
    }
    first_hop_ += hops;
  }

private:
  static constexpr int reach = 2;
  static constexpr float faintest = 2;
  static constexpr float half_weight = 7;

  void pick(std::span<const float> around, std::int64_t first, std::vector<Onset>& onsets) const {
    float sum = 0;
    float moment = 0;
    for (std::size_t i = 0; i < around.size(); ++i) {
      sum += around[i];
      moment += around[i] * static_cast<float>(i);
    }
    if (sum < faintest) return;
    // Hops are timed by their starts, not their middles, which offsets the half hop that a rise takes to
    // show.
    onsets.push_back({.time = (static_cast<double>(first) + moment / sum) * hop_length_,
                      .weight = sum * sum / (sum * sum + half_weight * half_weight)});
  }

  Seconds hop_length_;
  Floats<2 * reach + hops> recent_{};
  std::int64_t first_hop_ = -2 * reach;
};

Features extract(int rate, int channels, const ReadSamples& read) {
  Mixer mixer(rate, channels);
  const auto analyser = std::make_unique<Analyser>();
  PeakPicker picker(mixer.step() * hop);
  Features features{.level_step = mixer.step() * hop * hops_per_level};
  features.levels.reserve(static_cast<std::size_t>(usual_length / features.level_step));
  std::int64_t frames = 0;
  while (const std::int64_t more = mixer.read(read, analyser->input())) {
    frames += more;
    picker.add(analyser->analyse(features.levels), features.onsets);
  }
  features.duration = static_cast<double>(frames) / rate;
  return features;
}

#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
/// The same arithmetic in the same order, on vectors twice as wide.
[[gnu::target("avx2"), gnu::flatten]] Features extract_with_avx2(int rate, int channels,
                                                                 const ReadSamples& read) {
  return extract(rate, channels, read);
}
#endif

}  // namespace

Features extract_features(int rate, int channels, const ReadSamples& read) {
#if defined(__x86_64__) && defined(__GNUC__) && !defined(_WIN32)
  if (__builtin_cpu_supports("avx2")) return extract_with_avx2(rate, channels, read);
#endif
  return extract(rate, channels, read);
}

}  // namespace sengoku::audio
