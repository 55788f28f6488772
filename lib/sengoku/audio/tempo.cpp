#include "sengoku/audio/tempo.hpp"

#include <algorithm>
#include <cmath>
#include <utility>
#include <vector>

#include "sengoku/audio/excursions.hpp"
#include "sengoku/audio/fit.hpp"
#include "sengoku/audio/kick.hpp"
#include "sengoku/audio/slips.hpp"
#include "sengoku/audio/sound_file.hpp"

namespace sengoku {
namespace {

using namespace audio;

constexpr Seconds least_evidence = 8;  // With less pulse than this, a tempo would be a guess.
constexpr Seconds accuracy = 0.002;    // A beat measured this little before the track's start is on it.
constexpr double alike = 2;            // In kick scores.

struct Beat {
  Pulse pulse;  ///< Fitted to the sightings.
  std::vector<Sighting> sightings;
  Kick kick;
  bool has_sixteenths = false;
};

/// Faint sightings may confirm a tempo that was `asked` for, but a search would find them in any texture.
std::optional<Beat> follow_beat(const Features& features, Pulse pulse, bool asked) {
  std::vector<Sighting> sightings = follow_pulse(features, pulse);
  const auto too_few = [&] {
    const auto count =
        std::ranges::count_if(sightings, [&](const Sighting& one) { return asked || !one.faint; });
    return static_cast<double>(count) * window_stride * pulse.beat() < least_evidence;
  };
  if (too_few()) return std::nullopt;
  recount_slips(features, pulse, sightings);
  pulse.comb = dominant_comb(sightings);
  const Groove groove(features, pulse, sightings);
  for (Sighting& sighting : sightings) sighting = groove.aligned(features, sighting);
  sightings = without_strays(sightings, pulse.comb);
  if (too_few()) return std::nullopt;
  pulse.comb = dominant_comb(sightings);
  const Kick kick = find_kick(features, pulse, sightings, groove);
  const bool busy = groove.density(kick.tooth + 1) + groove.density(kick.tooth - 1) > 0.2;
  return Beat{.pulse = pulse, .sightings = std::move(sightings), .kick = kick, .has_sixteenths = busy};
}

/// A dancer takes every second beat if only those have the kick, and more readily at a rush.
bool is_half_time(const Features& features, const Beat& beat) {
  const std::vector<double> scores = kick_scores(features, beat.pulse, beat.sightings, beat.kick.tooth, 2);
  if (beat.has_sixteenths) return false;
  return std::abs(scores[0] - scores[1]) > (60 / beat.pulse.beat() > 180 ? 3 : 7);
}

std::optional<Beat> find_beat(const Features& features, std::optional<double> hint) {
  if (features.duration < least_evidence) return std::nullopt;
  std::optional<Beat> beat;
  for (const Pulse& pulse : likely_pulses(features, hint)) {
    if (!beat) beat = follow_beat(features, pulse, hint && is_octave_of(pulse, *hint));
  }
  if (!beat || !is_half_time(features, *beat)) return beat;
  std::optional<Beat> slower = follow_beat(features, pulse_at(features, 2 * beat->pulse.beat()), false);
  return slower ? slower : beat;
}

/// How many beats at `bpm` make one at the hinted tempo: a power of two, and 1 for a wrong hint.
double beats_per_hinted(double bpm, std::optional<double> hint) {
  for (const double beats : {0.25, 0.5, 2.0, 4.0}) {
    if (hint && std::abs(*hint * beats / bpm - 1) < 0.04) return beats;
  }
  return 1;
}

std::vector<float> strength_of(const Features& features) {
  std::vector<float> curve(static_cast<std::size_t>(features.duration / TrackFacts::strength_step) + 1);
  for (const Onset& onset : features.between(0, features.duration)) {
    float& strength = curve[static_cast<std::size_t>(onset.time / TrackFacts::strength_step)];
    strength = std::max(strength, onset.weight);
  }
  return curve;
}

}  // namespace

TrackFacts measure(Features heard, std::optional<double> bpm_hint) {
  TrackFacts facts{.duration = heard.duration, .strength = strength_of(heard)};
  facts.heard = std::move(heard);
  const Features& features = facts.heard;
  const std::optional<Beat> beat = find_beat(features, bpm_hint);
  if (!beat) return facts;
  facts.clear_kick = beat->kick.clear;
  const Pulse& pulse = beat->pulse;
  for (const Sighting& sighting : beat->sightings) {
    facts.drift.push_back({.time = sighting.time(), .drift = sighting.lateness(pulse.comb)});
  }
  std::ranges::stable_sort(facts.drift, {}, &Drift::time);
  add_excursions(features, pulse, beat->sightings, facts.drift);

  const double beats = beats_per_hinted(60 / pulse.beat(), bpm_hint);
  Seconds on_beat = pulse.comb.origin + beat->kick.tooth * pulse.comb.spacing;
  if (beats > 1) {
    const std::vector<double> scores =
        kick_scores(features, pulse, beat->sightings, beat->kick.tooth, static_cast<int>(beats));
    const auto best = std::ranges::max_element(scores);
    on_beat += static_cast<double>(best - scores.begin()) * pulse.beat();
    if (*best - std::ranges::min(scores) < alike) facts.kicks_per_beat = static_cast<int>(beats);
  }
  const Seconds length = beats * pulse.beat();
  const Seconds first = wrapped(on_beat + accuracy, length / facts.kicks_per_beat) - accuracy;
  facts.grid = Grid{.bpm = 60 / length, .offset = std::max(first, 0.0)};
  return facts;
}

TrackFacts part_of(const TrackFacts& facts, Interval stretch) {
  TrackFacts part{.duration = facts.duration, .kicks_per_beat = facts.kicks_per_beat};
  // With teeth a second apart, a comb maps the whole track's grid onto the part's.
  std::vector<Sighting> sightings;
  for (const Drift& point : facts.drift) {
    if (point.time < stretch.from || point.time > stretch.until) continue;
    sightings.push_back({.comb = {.origin = point.time, .spacing = 1}, .tooth = point.time - point.drift});
  }
  if (sightings.empty()) return part;
  const Comb comb = dominant_comb(sightings);
  part.grid =
      Grid{.bpm = facts.grid->bpm / comb.spacing, .offset = comb.origin + facts.grid->offset * comb.spacing};
  for (const Sighting& sighting : sightings)
    part.drift.push_back({.time = sighting.time(), .drift = sighting.lateness(comb)});
  return part;
}

TrackFacts measure_track(const std::filesystem::path& file, std::optional<double> bpm_hint) {
  Decoder decoder(file);
  const auto read = [&](std::span<float> samples) { return decoder.read(samples); };
  TrackFacts facts = measure(extract_features(decoder.rate(), decoder.channels(), read), bpm_hint);
  facts.file = file.string();
  facts.untagged_mp3 = decoder.is_untagged_mp3();
  return facts;
}

}  // namespace sengoku
