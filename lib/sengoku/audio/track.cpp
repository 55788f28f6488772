#include "sengoku/audio/track.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

namespace sengoku {
namespace {

std::string fixed(double value, int decimals) {
  std::array<char, 32> text{};
  return {
      text.data(),
      std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, decimals).ptr};
}

}  // namespace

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
  const double tenths = std::round(std::max(time, 0.0) * 10);
  const Seconds past_minute = std::fmod(tenths, 600) / 10;
  return fixed(std::floor(tenths / 600), 0) + (past_minute < 10 ? ":0" : ":") + fixed(past_minute, 1);
}

std::string change_text(const TempoChange& change) {
  const std::string when = track_time_text(change.from);
  if (change.kind == TempoFault::splice) {
    return "a splice at " + when + ", where the beat jumps " + fixed(to_ms(std::abs(change.jump)), 0) +
           (change.jump > 0 ? " ms late" : " ms early");
  }
  return (change.kind == TempoFault::step ? "a step at " : "a ramp after ") + when + ", from " +
         fixed(change.bpm_before, 2) + " to " + fixed(change.bpm_after, 2) + " BPM";
}

}  // namespace sengoku
