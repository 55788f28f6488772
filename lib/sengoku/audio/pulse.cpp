#include "sengoku/audio/pulse.hpp"

#include <kiss_fftr.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

namespace sengoku::audio {
namespace {

constexpr double raster_rate = 128;
constexpr double slowest_searched = 108;  // One octave from here holds every tempo, halved or doubled.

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

/// How much the levels rise and fall once a beat, or once in two. Even triplets fit a comb at 3:2 of their
/// tempo as well as one at their own, but have no swing at it.
double swing(const Features& features, const Pulse& pulse) {
  const std::complex<double> step = std::polar(1.0, std::numbers::pi * features.level_step / pulse.beat());
  std::complex<double> turn = 1;
  std::array<std::complex<double>, band_count> once{};
  std::array<std::complex<double>, band_count> in_two{};
  const Levels mean = features.mean_level(0, features.duration);
  for (const Levels& levels : features.levels) {
    const std::complex<double> twice = turn * turn;
    for (int band = 0; band < band_count; ++band) {
      const double level = levels[band] / (mean[band] + 1e-9) - 1;
      once[band] += level * twice;
      in_two[band] += level * turn;
    }
    turn *= step;
  }
  double sum = 0;
  for (int band = 0; band < band_count; ++band) sum += std::abs(once[band]) + std::abs(in_two[band]);
  return sum;
}

}  // namespace

Pulse pulse_at(const Features& features, Seconds beat) {
  // Searches a sixteenth's worth of drift either way, since a splice splits the spectrum's peak.
  const auto sharpened = [&](int teeth) {
    const double step = 0.005 / features.duration;
    const Comb rough = best_comb_near(features.onsets, features.duration / 2, beat / teeth, 2 * step, 10);
    return best_comb_near(features.onsets, features.duration / 2, rough.spacing, step, 1);
  };
  const Comb sixteenths = sharpened(4);
  const Comb triplets = Fold(features.onsets, sixteenths.origin, sixteenths.spacing * 4 / 3).best();
  if (triplets.score > 1.35 * sixteenths.score) return {.comb = sharpened(3), .teeth = 3};
  return {.comb = sixteenths, .teeth = 4};
}

bool is_octave_of(const Pulse& pulse, double bpm, double within) {
  return std::abs(std::remainder(std::log2(bpm * pulse.beat() / 60), 1)) < std::log2(1 + within);
}

std::vector<Pulse> likely_pulses(const Features& features, std::optional<double> hint) {
  const Pulse found = pulse_at(features, strongest_beat(spectrum_of(features)));
  if (!hint || is_octave_of(found, *hint)) return {found};
  const double bpm = *hint / std::exp2(std::floor(std::log2(*hint / slowest_searched)));
  const Pulse hinted = pulse_at(features, 60 / bpm);
  // A small difference is for the onsets to settle, which are far more exact than the swing.
  if (!is_octave_of(found, bpm, 0.04) && swing(features, hinted) > swing(features, found))
    return {hinted, found};
  return {found, hinted};
}

}  // namespace sengoku::audio
