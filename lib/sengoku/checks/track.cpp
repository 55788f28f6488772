#include "sengoku/checks/track.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <span>

#include "sengoku/audio/tempo_change.hpp"

namespace sengoku {
namespace {

Seconds distance(const Drift& point) { return std::abs(point.drift); }
Drift worst_of(std::span<const Drift> drift) { return *std::ranges::max_element(drift, {}, distance); }

/// Whether some offset would bring every point within the tolerance.
bool fits(std::span<const Drift> drift, Seconds tolerance) {
  const auto [earliest, latest] = std::ranges::minmax(drift, {}, &Drift::drift);
  return at_most(latest.drift - earliest.drift, 2 * tolerance);
}

/// When the drift first passes `limit`, going in straight lines from `last` through the points.
std::optional<Seconds> first_past(std::span<const Drift> drift, Seconds limit, Drift last) {
  if (exceeds(distance(last), limit)) return last.time;
  for (const Drift& point : drift) {
    if (exceeds(distance(point), limit)) {
      const double share = (std::copysign(limit, point.drift) - last.drift) / (point.drift - last.drift);
      return std::lerp(last.time, point.time, share);
    }
    last = point;
  }
  return std::nullopt;
}

std::string loss_text(std::span<const Drift> drift, Drift start, const Window& window) {
  const std::optional<Seconds> lost = first_past(drift, window.seconds, start);
  if (!lost) return "";
  return fmt::format("; a flawless player following the music loses {} from {}", window.name,
                     track_time_text(*lost));
}

std::string off_text(Seconds drift) {
  return fmt::format("{:.0f} ms {}", to_ms(std::abs(drift)), drift > 0 ? "late" : "early");
}

Finding no_beat(Grid stage) {
  return {
      .check = "track-bpm",
      .message = fmt::format("no beat found in the track, so nothing shows that it holds {} BPM", stage.bpm),
      .help = "check that this is the right file; it needs at least 8 s of a clear beat"};
}

Finding unsteady(const TempoChange& change, Drift worst, Grid stage) {
  return {.check = "track-drift",
          .message = fmt::format("the track does not hold one tempo: it has {}, and is {} at {}",
                                 change_text(change), off_text(worst.drift), track_time_text(worst.time)),
          .help = fmt::format("render the track again at a constant {} BPM, in one piece", stage.bpm)};
}

Finding other_tempo(Grid own, Drift worst, Grid stage) {
  return {.check = "track-bpm",
          .message = fmt::format("the track runs at {:.3f} BPM, not the stage's {}: its beat is {} by {}",
                                 own.bpm, stage.bpm, off_text(worst.drift), track_time_text(worst.time)),
          .help = fmt::format("render the track again at {} BPM", stage.bpm)};
}

Finding misplaced(Seconds late, Grid stage) {
  return {
      .check = "track-offset",
      .message = fmt::format("the track's beats are {}: beat 0 falls at {:.3f} s, and offsetSeconds is {}",
                             off_text(late), stage.offset + late, stage.offset),
      .help = late > 0 ? fmt::format("trim {:.0f} ms from the start of the track", to_ms(late))
                       : fmt::format("add {:.0f} ms of silence to the start of the track", to_ms(-late))};
}

}  // namespace

TempoVerdict judge_tempo(const TrackFacts& facts, std::optional<double> bpm, const Settings& settings) {
  TempoVerdict verdict{.asked_bpm = bpm};
  if (!facts.grid) {
    verdict.fault = TempoChange{.kind = TempoFault::no_beat};
    return verdict;
  }
  const Grid own = *facts.grid;
  const Seconds tolerance = settings.track_tolerance;
  const Drift worst = worst_of(facts.drift);
  verdict.worst = worst;
  verdict.steady = at_most(distance(worst), tolerance);
  std::vector<Drift> drift = drift_at(facts.drift, own, bpm.value_or(own.bpm));
  if (verdict.steady && fits(drift, tolerance)) return verdict;

  // The player's chart is in time with the first beat that can be heard.
  const Drift start{.time = drift.front().time};
  drift = shifted(drift, -drift.front().drift);
  verdict.loses_window = first_past(drift, settings.rules.narrowest().seconds, start);
  verdict.fault = verdict.steady
                      ? TempoChange{.kind = TempoFault::other_tempo,
                                    .from = first_past(drift, tolerance, start).value_or(start.time),
                                    .bpm_before = own.bpm,
                                    .bpm_after = own.bpm}
                      : first_change(facts.drift, own.bpm, tolerance);
  return verdict;
}

std::vector<Finding> check_track(const TrackFacts& facts, Grid stage, const Settings& settings) {
  if (!facts.grid) return {no_beat(stage)};
  const Grid own = *facts.grid;
  const Seconds tolerance = settings.track_tolerance;
  const auto [late, drift] = drift_from(facts, stage);
  const Drift worst = worst_of(drift);
  if (at_most(distance(worst), tolerance)) return {};

  Finding finding;
  const Seconds gained = drift_at({{.time = worst.time}}, own, stage.bpm).front().drift;
  if (exceeds(distance(worst_of(facts.drift)), tolerance)) {
    finding = unsteady(first_change(facts.drift, own.bpm, tolerance), worst, stage);
  } else if (!fits(drift, tolerance) || std::abs(gained) > std::abs(late)) {
    finding = other_tempo(own, worst, stage);
  } else {
    const auto [earliest, latest] = std::ranges::minmax(drift, {}, &Drift::drift);
    finding =
        misplaced(std::clamp(late + gained / 2, latest.drift - tolerance, earliest.drift + tolerance), stage);
  }
  finding.message += loss_text(drift, drift.front(), settings.rules.narrowest());
  return {finding};
}

TrackCheck check_track(const TrackFacts& facts, const Song& song) {
  const auto measured = std::ranges::count_if(song.notes, [&](const TimedNote& note) {
    const auto next = std::ranges::lower_bound(facts.drift, note.time - 2, {}, &Drift::time);
    return next != facts.drift.end() && next->time < note.time + 2;
  });
  return {.findings = check_track(facts, song.stage.grid, song.settings),
          .measured = static_cast<double>(measured) / std::max(1.0, static_cast<double>(song.notes.size()))};
}

std::string TrackCheck::summary() const {
  constexpr std::array<std::string_view, 4> fits{", which fit the music", ", which are off the music",
                                                 ", with too little evidence that they fit the music", ""};
  return fmt::format("beat measured under {:.0f}% of the notes{}", std::floor(100 * measured),
                     fits[static_cast<std::size_t>(fit)]);
}

}  // namespace sengoku
