#include "sengoku/core/track.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

namespace sengoku {
namespace {

template <class... Values>
std::string printed(const char* format, Values... values) {
  std::array<char, 128> text{};
  std::snprintf(text.data(), text.size(), format, values...);
  return text.data();
}

}  // namespace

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
  for (Drift& point : drift) point.drift += late;
  return {late, std::move(drift)};
}

std::string track_time_text(Seconds time) {
  const long tenths = std::lround(std::max(time, 0.0) * 10);
  return printed("%ld:%02ld.%ld", tenths / 600, tenths / 10 % 60, tenths % 10);
}

std::string change_text(const TempoChange& change) {
  const std::string when = track_time_text(change.from);
  if (change.kind == TempoFault::splice) {
    return printed("a splice at %s, where the beat jumps %.0f ms %s", when.c_str(),
                   to_ms(std::abs(change.jump)), change.jump > 0 ? "late" : "early");
  }
  return printed("a %s %s, from %.2f to %.2f BPM", change.kind == TempoFault::step ? "step at" : "ramp after",
                 when.c_str(), change.bpm_before, change.bpm_after);
}

}  // namespace sengoku
