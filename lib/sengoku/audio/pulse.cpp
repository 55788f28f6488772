#include "sengoku/audio/pulse.hpp"

#include <kiss_fftr.h>

#include <algorithm>

namespace sengoku::audio {
namespace {

constexpr double raster_rate = 128;
constexpr double slowest_searched = 100;  // One octave from here holds every tempo, halved or doubled.

/// The magnitude spectrum of the onsets, up to half the raster rate.
std::vector<float> spectrum_of(const Features& features) {
  const int size =
      kiss_fftr_next_fast_size_real(static_cast<int>(1.5 * raster_rate * (features.duration + 1)));
  std::vector<float> raster(size);
  for (const Onset& onset : features.onsets) {
    const double at = std::max(onset.time, 0.0) * raster_rate;
    const auto index = static_cast<std::size_t>(at);
    const auto late = static_cast<float>(at - static_cast<double>(index));
    raster[index] += onset.weight * (1 - late);
    raster[index + 1] += onset.weight * late;
  }
  std::size_t plan_bytes = 0;
  kiss_fftr_alloc(size, 0, nullptr, &plan_bytes);
  std::vector<std::byte> plan(plan_bytes);
  std::vector<kiss_fft_cpx> bins(size / 2 + 1);
  kiss_fftr(kiss_fftr_alloc(size, 0, plan.data(), &plan_bytes), raster.data(), bins.data());
  raster.resize(size / 2);
  for (std::size_t i = 0; i < raster.size(); ++i) {
    raster[i] = std::sqrt(bins[i].r * bins[i].r + bins[i].i * bins[i].i);
  }
  return raster;
}

/// The beat whose harmonics are strongest.
Seconds strongest_beat(const std::vector<float>& spectrum) {
  constexpr int top = 16;
  const double hertz_per_bin = raster_rate / 2 / static_cast<double>(spectrum.size());
  const auto first = static_cast<std::size_t>(top * slowest_searched / 60 / hertz_per_bin);
  std::size_t best = first;
  float best_sum = 0;
  for (std::size_t bin = first; bin <= 2 * first; ++bin) {
    float sum = 0;
    for (const int harmonic : {1, 2, 3, 4, 6, 8, 12, top}) sum += spectrum[(bin * harmonic + top / 2) / top];
    if (sum <= best_sum) continue;
    best = bin;
    best_sum = sum;
  }
  return top / (static_cast<double>(best) * hertz_per_bin);
}

/// How much the low end's attacks recur after `lag`: 1 if exactly.
double recurrence(const Features& features, Seconds lag) {
  constexpr std::size_t width = 4;
  const auto shift = static_cast<std::size_t>(std::lround(lag / features.level_step));
  const auto attack = [&](std::size_t at) {
    float rise = 0;
    for (std::size_t i = at; i < at + width; ++i) {
      const Levels& before = features.levels[i];
      const Levels& after = features.levels[i + width];
      rise += after[sub] + 2 * after[punch] - before[sub] - 2 * before[punch];
    }
    return static_cast<double>(rise);
  };
  double product = 0;
  double square = 1e-12;
  for (std::size_t at = 0; at + shift + 2 * width < features.levels.size(); at += width) {
    const double now = attack(at);
    product += now * attack(at + shift);
    square += now * now;
  }
  return product / square;
}

/// Searches a sixteenth's worth of drift either way, since a splice splits the spectrum's peak.
Comb sharpened(const Features& features, Seconds spacing) {
  return best_comb_near(features.onsets, features.duration / 2, spacing, 0.005 / features.duration, 20);
}

}  // namespace

Pulse find_pulse(const Features& features) {
  const Comb sixteenths = sharpened(features, strongest_beat(spectrum_of(features)) / 4);
  Seconds beat = sixteenths.spacing * 4;
  const auto comb = [&](double teeth) {
    return Fold(features.onsets, sixteenths.origin, beat / teeth).best();
  };
  const double every_beat = recurrence(features, beat);
  if (60 / beat < 112 &&
      (recurrence(features, beat / 2) > 0.8 * every_beat || comb(8).score > comb(4).score)) {
    beat /= 2;
  } else if (comb(2).score > 1.2 * comb(4).score && every_beat < 0.6 * recurrence(features, 2 * beat)) {
    beat *= 2;
  }
  const int teeth = comb(3).score > 1.2 * comb(4).score ? 3 : 4;
  return {.comb = comb(teeth), .teeth = teeth};
}

}  // namespace sengoku::audio
