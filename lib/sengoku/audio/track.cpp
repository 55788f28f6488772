#include "sengoku/audio/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace sengoku {

std::vector<Interval> unmeasured(const TrackFacts& facts) {
  constexpr Seconds reach = 1.5;  // A point stands for the beats around it.
  constexpr Seconds shortest = 1;
  std::vector<Interval> stretches;
  Seconds from = 0;
  for (const Drift& point : facts.drift) {
    if (point.time - reach > from + shortest)
      stretches.push_back({.from = from, .until = point.time - reach});
    from = point.time + reach;
  }
  if (facts.drift.empty() || facts.duration > from + shortest)
    stretches.push_back({.from = from, .until = facts.duration});
  return stretches;
}

double bpm_precision(const TrackFacts& facts) {
  constexpr Seconds wander = 0.003;  // Of a steady track's beats, from one end to the other.
  return facts.grid->bpm * wander / std::max(facts.drift.back().time - facts.drift.front().time, 1.0);
}

std::vector<Drift> shifted(std::vector<Drift> drift, Seconds by) {
  for (Drift& point : drift) point.drift += by;
  return drift;
}

std::vector<Drift> drift_at(std::vector<Drift> drift, Grid own, double bpm) {
  const Grid other{.bpm = bpm, .offset = own.offset};
  for (Drift& point : drift) {
    point.drift = point.time - other.beat_to_time(own.time_to_beat(point.time - point.drift));
  }
  return drift;
}

StageDrift drift_from(const TrackFacts& facts, Grid stage) {
  const Grid own = *facts.grid;
  std::vector<Drift> drift = drift_at(facts.drift, own, stage.bpm);
  // The stage's beat 0 may be any beat of the track: pair the beats where the music starts.
  const Seconds first = drift.front().drift;
  const Seconds late =
      std::remainder(own.offset + first - stage.offset, stage.beat_length() / facts.kicks_per_beat) - first;
  return {late, shifted(std::move(drift), late)};
}

std::string track_time_text(Seconds time) {
  const long long tenths = std::llround(std::max(time, 0.0) * 10);
  return fmt::format("{}:{:02}.{}", tenths / 600, tenths % 600 / 10, tenths % 10);
}

std::string stretch_text(Interval stretch) {
  return fmt::format("from {} to {}", track_time_text(stretch.from), track_time_text(stretch.until));
}

std::string change_text(const TempoChange& change) {
  const std::string when = track_time_text(change.from);
  if (change.kind == TempoFault::splice) {
    return fmt::format("a splice at {}, where the beat jumps {:.0f} ms {}", when,
                       to_ms(std::abs(change.jump)), change.jump > 0 ? "late" : "early");
  }
  return fmt::format("{} {}, from {:.2f} to {:.2f} BPM",
                     change.kind == TempoFault::step ? "a step at" : "a ramp after", when, change.bpm_before,
                     change.bpm_after);
}

}  // namespace sengoku
