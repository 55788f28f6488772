#include "sengoku/audio/tempo.hpp"

#include <algorithm>
#include <cmath>

#include "sengoku/audio/kick.hpp"
#include "sengoku/audio/line.hpp"
#include "sengoku/audio/sound_file.hpp"

namespace sengoku {
namespace audio {
namespace {

/// With less pulse than this, a tempo would be a guess.
constexpr Seconds least_evidence = 8;

/// How many beats of the hinted tempo there are to one of `bpm`: a power of two, and 1 for a wrong hint.
double octave_of(double bpm, std::optional<double> hint) {
  for (const double octave : {0.25, 0.5, 2.0, 4.0}) {
    if (hint && std::abs(*hint / (bpm * octave) - 1) < 0.04) return octave;
  }
  return 1;
}

}  // namespace

TrackFacts measure(const Features& features, std::optional<double> bpm_hint) {
  TrackFacts facts{.duration = features.duration};
  if (features.duration < least_evidence) return facts;
  const Pulse pulse = find_pulse(features);
  std::vector<Sighting> sightings = follow_pulse(features, pulse);
  if (static_cast<double>(sightings.size()) * window_stride * pulse.beat() < least_evidence) return facts;
  recount_slips(features, pulse.teeth, sightings);

  // When each sighted tooth was due, and how late it came.
  for (const Sighting& sighting : sightings) {
    const Seconds due = pulse.comb.origin + sighting.tooth * pulse.comb.spacing;
    facts.drift.push_back({.time = sighting.time(), .drift = sighting.time() - due});
  }
  const Line line = dominant_line(facts.drift);
  const double stretch = 1 / (1 - line.slope);
  for (Drift& point : facts.drift) point.drift = (point.drift - line.at(point.time)) * stretch;

  const double octave = octave_of(60 / (pulse.beat() * stretch), bpm_hint);
  const Kick kick = find_kick(features, static_cast<int>(pulse.teeth / std::min(octave, 1.0)), sightings);
  const Seconds beat = pulse.beat() * stretch / octave;
  const Seconds on_beat = (pulse.comb.origin + kick.tooth * pulse.comb.spacing + line.intercept) * stretch;
  facts.grid =
      Grid{.bpm = 60 / beat, .offset = std::max(0.0, on_beat - beat * std::floor((on_beat + 0.002) / beat))};
  facts.kicks_per_beat = octave < 1 ? kick.count : 1;
  return facts;
}

}  // namespace audio

TrackFacts measure_track(const std::filesystem::path& file, std::optional<double> bpm_hint) {
  audio::Decoder decoder(file);
  const auto read = [&](std::span<float> samples) { return decoder.read(samples); };
  return audio::measure(audio::extract_features(decoder.rate(), decoder.channels(), read), bpm_hint);
}

}  // namespace sengoku
