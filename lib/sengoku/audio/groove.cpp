#include "sengoku/audio/groove.hpp"

#include "sengoku/audio/typical.hpp"

namespace sengoku::audio {
namespace {

constexpr Seconds on_pulse = 0.004;
constexpr Seconds landmark_reach = 0.005;
constexpr Seconds least_scatter = 0.0003;
constexpr float usual_density = 0.15F;
constexpr float nearly_as_well = 0.75F;

/// The sightings that lie on the comb, put exactly on it.
std::vector<Sighting> on_comb(const Comb& comb, std::span<const Sighting> sightings) {
  std::vector<Sighting> on;
  for (const Sighting& sighting : sightings) {
    const Seconds late = sighting.lateness(comb);
    if (sighting.faint || std::abs(late) > on_pulse) continue;
    on.push_back(
        {.comb = {.origin = sighting.time() - late, .spacing = comb.spacing}, .tooth = sighting.tooth});
  }
  return on;
}

Pattern typical_pattern(const Features& features, int teeth, std::span<const Sighting> sightings) {
  std::vector<Pattern> patterns;
  for (std::size_t i = 0; i < sightings.size(); i += stride_for(sightings.size())) {
    patterns.emplace_back(hits_around(features, sightings[i], window_beats * teeth), teeth);
  }
  if (patterns.empty()) return {{}, teeth};
  return most_typical(patterns, [](const Pattern& one, const Pattern& other) { return one.likeness(other); });
}

}  // namespace

Groove::Groove(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings)
    : pulse_(pulse),
      typical_({}, pulse.teeth),
      whole_(typical_),
      usual_(typical_),
      nearest_(typical_.bins()) {
  const std::vector<Sighting> home = on_comb(pulse.comb, sightings);
  typical_ = typical_pattern(features, pulse.teeth, home);
  std::vector<Hit> hits;
  for (const Sighting& sighting : home) {
    const std::vector<Hit> window = hits_around(features, sighting, window_beats * pulse.teeth);
    if (is_shifted_copy(window, typical_.match(window))) continue;
    std::ranges::copy(hits_around(features, sighting, window_stride * pulse.teeth), std::back_inserter(hits));
  }
  whole_ = Pattern(hits, pulse.teeth);
  usual_ = whole_.capped(usual_density * whole_.peak());
  find_landmarks(hits);
}

/// The short way round the beat.
double Groove::distance(double from, double to) const {
  return wrapped(to - from + pulse_.teeth / 2.0, pulse_.teeth) - pulse_.teeth / 2.0;
}

Groove::Landmark Groove::landmark_at(double peak, std::span<const Hit> hits) const {
  double sum = 1e-9;
  Seconds first = 0;
  double second = 0;
  for (const Hit& hit : hits) {
    const Seconds off = distance(peak, hit.tooth) * pulse_.comb.spacing;
    if (std::abs(off) > landmark_reach) continue;
    sum += hit.weight;
    first += hit.weight * off;
    second += hit.weight * off * off;
  }
  const Seconds mean = first / sum;
  const double variance = second / sum - mean * mean;
  return {.tooth = peak + mean / pulse_.comb.spacing,
          .precision = 1 / (1 + variance / (least_scatter * least_scatter))};
}

void Groove::find_landmarks(std::span<const Hit> hits) {
  const int reach = static_cast<int>(std::lround(landmark_reach / pulse_.comb.spacing * bins_per_tooth));
  const float faintest = usual_density / 2 * whole_.peak();
  for (int bin = 0; bin < whole_.bins(); ++bin) {
    bool peaks = whole_[bin] > faintest;
    for (int near = bin - reach; near <= bin + reach; ++near) peaks = peaks && whole_[near] <= whole_[bin];
    if (!peaks) continue;
    const Landmark landmark = landmark_at(1.0 * bin / bins_per_tooth, hits);
    for (int near = bin - reach; near <= bin + reach; ++near)
      nearest_[(near + whole_.bins()) % whole_.bins()] = landmark;
  }
}

std::vector<double> Groove::landmarks() const {
  std::vector<double> places;
  for (const Landmark& landmark : nearest_) {
    if (landmark.precision > 0) places.push_back(landmark.tooth);
  }
  places.erase(std::unique(places.begin(), places.end()), places.end());
  return places;
}

std::optional<double> Groove::landmark_near(double tooth, Seconds within) const {
  std::optional<double> nearest;
  for (const double place : landmarks()) {
    const Seconds apart = std::abs(distance(place, tooth)) * pulse_.comb.spacing;
    if (apart >= within) continue;
    nearest = place;
    within = apart;
  }
  return nearest;
}

/// Whether the hits are a near copy of the typical window at one shift, and plainly not at another.
bool Groove::copies_typical(std::span<const Hit> hits, const Match& match, double shift,
                            double rather_than) const {
  return match.at(rather_than) < nearly_as_well * match.at(shift) &&
         match.at(shift) > 0.7F * Pattern(hits, pulse_.teeth).match(hits).at(0);
}

/// A splice by one cycle of a bass note leaves some onsets on the comb, but not the pattern that they make.
bool Groove::is_shifted_copy(std::span<const Hit> hits, const Match& match) const {
  return std::abs(match.best()) * pulse_.comb.spacing >= tooth_reach &&
         copies_typical(hits, match, match.best(), 0);
}

/// A copy of the typical window says where it is. Any other goes onto the pulse if it fits nearly as well
/// there as anywhere, and otherwise stays unless it fits badly.
double Groove::coarse_shift(std::span<const Hit> hits, double onto_pulse) const {
  const Match typical = typical_.match(hits);
  if (is_shifted_copy(hits, typical)) return typical.best();
  const Match usual = usual_.match(hits);
  const float best = usual.at(usual.best());
  if (usual.at(onto_pulse) > nearly_as_well * best && !copies_typical(hits, typical, 0, onto_pulse))
    return onto_pulse;
  return usual.at(0) >= 0.5F * best ? 0 : usual.best();
}

/// Brings the hits onto their landmarks, trusting the precise ones most.
double Groove::fine_shift(std::span<const Hit> hits, double shift) const {
  for (int pass = 0; pass < 3; ++pass) {
    double sum = 1e-12;
    double miss = 0;
    for (const Hit& hit : hits) {
      const Landmark& landmark = nearest_[whole_.bin_of(hit.tooth - shift)];
      if (landmark.precision == 0) continue;
      const double off = distance(landmark.tooth, hit.tooth - shift);
      const double weight =
          std::pow(hit.weight * landmark.precision, 2) * closeness(off * pulse_.comb.spacing, tooth_reach);
      sum += weight;
      miss += weight * off;
    }
    shift += miss / sum;
  }
  return shift;
}

Sighting Groove::aligned(const Features& features, Sighting sighting) const {
  if (sighting.faint) return sighting;
  const std::vector<Hit> hits = hits_around(features, sighting, window_beats * pulse_.teeth);
  const Seconds spacing = sighting.comb.spacing;
  const bool same_tempo = std::abs(spacing / pulse_.comb.spacing - 1) < 0.003;
  const double onto_pulse = same_tempo ? -sighting.lateness(pulse_.comb) / spacing : never;
  sighting.comb.origin += fine_shift(hits, coarse_shift(hits, onto_pulse)) * spacing;
  return sighting;
}

}  // namespace sengoku::audio
