#include "sengoku/audio/fit.hpp"

#include "sengoku/audio/typical.hpp"

namespace sengoku::audio {
namespace {

constexpr Seconds scatter = 0.0015;

/// 1 on the comb, and a half at `scatter` from it.
double support(const Sighting& sighting, const Comb& comb) {
  const Seconds miss = sighting.lateness(comb);
  return scatter * scatter / (scatter * scatter + miss * miss);
}

Comb through(double tooth, Seconds time, Seconds spacing) {
  return {.origin = time - tooth * spacing, .spacing = spacing};
}

/// The best of the combs through two of a few evenly spread sightings.
Comb best_chord(std::span<const Sighting> sightings) {
  const std::size_t stride = stride_for(sightings.size());
  Comb best = through(sightings[0].tooth, sightings[0].time(), sightings[0].comb.spacing);
  for (std::size_t i = 0; i < sightings.size(); i += stride) {
    for (std::size_t j = i + stride; j < sightings.size(); j += stride) {
      const Sighting& from = sightings[i];
      const Sighting& to = sightings[j];
      if (to.tooth <= from.tooth || to.time() <= from.time()) continue;
      Comb comb = through(from.tooth, from.time(), (to.time() - from.time()) / (to.tooth - from.tooth));
      for (std::size_t k = 0; k < sightings.size(); k += (stride + 1) / 2)
        comb.score += support(sightings[k], comb);
      if (comb.score > best.score) best = comb;
    }
  }
  return best;
}

/// One round of reweighted least squares.
Comb refitted(std::span<const Sighting> sightings, const Comb& comb) {
  const auto weight = [&](const Sighting& sighting) {
    return support(sighting, comb) * support(sighting, comb);
  };
  double sum = 0;
  double tooth = 0;
  Seconds time = 0;
  for (const Sighting& sighting : sightings) {
    sum += weight(sighting);
    tooth += weight(sighting) * sighting.tooth;
    time += weight(sighting) * sighting.time();
  }
  tooth /= sum;
  time /= sum;
  double covariance = 0;
  double variance = 0;
  for (const Sighting& sighting : sightings) {
    const double lever = weight(sighting) * (sighting.tooth - tooth);
    covariance += lever * (sighting.time() - time);
    variance += lever * (sighting.tooth - tooth);
  }
  return covariance > 0 ? through(tooth, time, covariance / variance) : comb;
}

}  // namespace

Comb dominant_comb(std::span<const Sighting> sightings) {
  Comb comb = best_chord(sightings);
  for (int round = 0; round < 10; ++round) comb = refitted(sightings, comb);
  return comb;
}

}  // namespace sengoku::audio
