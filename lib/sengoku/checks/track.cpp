#include "sengoku/checks/track.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sengoku/audio/tempo.hpp"
#include "sengoku/audio/tempo_change.hpp"
#include "sengoku/checks/track_mend.hpp"
#include "sengoku/checks/track_notes.hpp"

namespace sengoku {
namespace {

Seconds distance(const Drift& point) { return std::abs(point.drift); }
Drift worst_of(std::span<const Drift> drift) { return *std::ranges::max_element(drift, {}, distance); }

bool is_within(std::span<const Drift> drift, Seconds tolerance) {
  return at_most(distance(worst_of(drift)), tolerance);
}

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
          .help = fmt::format(
              "in an audio editor, move or stretch that part onto {} BPM; `sengoku tempo` plots where "
              "the track strays",
              stage.bpm)};
}

std::string mend_text(const Retiming& change, const TrackFacts& facts) {
  return retiming_text(change) + ": " + retiming_command(change, facts.file);
}

/// `own` has its beat 0 where the stage's should be.
Finding other_tempo(const TrackFacts& facts, Grid own, Drift worst, Grid stage) {
  return {.check = "track-bpm",
          .message = fmt::format("the track runs at {:.3f} BPM, not the stage's {}: its beat is {} by {}",
                                 own.bpm, stage.bpm, off_text(worst.drift), track_time_text(worst.time)),
          .help = mend_text(retiming(own, stage), facts)};
}

Finding misplaced(const TrackFacts& facts, Seconds late, Grid stage) {
  return {
      .check = "track-offset",
      .message = fmt::format("the track's beats are {}: beat 0 falls at {:.3f} s, and offsetSeconds is {}",
                             off_text(late), stage.offset + late, stage.offset),
      .help = "set offsetSeconds to that, or " + mend_text({.trim = late}, facts)};
}

/// The beats from the first note to the last. It is all of them if the notes span too few to judge by, or if
/// the whole track is steady at another tempo, which a short chart may end too soon to show.
TrackFacts beats_to_judge(const TrackFacts& facts, const Song& song) {
  constexpr std::size_t fewest = 10;
  const Seconds tolerance = song.settings.track_tolerance;
  const bool another_tempo = is_within(facts.drift, tolerance) &&
                             !fits(drift_at(facts.drift, *facts.grid, song.stage.grid.bpm), tolerance);
  if (!song.notes.empty() && !another_tempo) {
    TrackFacts part = part_of(facts, {.from = song.notes.front().time, .until = last_end(song.notes)});
    if (part.drift.size() >= fewest) return part;
  }
  return {.grid = facts.grid, .drift = facts.drift, .kicks_per_beat = facts.kicks_per_beat};
}

/// How a track's beats pair with a stage's.
struct Pairing : StageDrift {
  Grid own;  ///< The track's, with beat 0 on the beat that is paired with the stage's.
  std::optional<audio::NoteFit>
      fit;                ///< Of the notes, if the stage's beats are paired with the nearest sounds.
  bool doubtful = false;  ///< Only an unclear kick says that they are not.
};

/// The kick says where the beat is, unless the notes plainly say otherwise.
Pairing pair_beats(const TrackFacts& facts, const TrackFacts& part, const Song& song) {
  const Grid stage = song.stage.grid;
  Pairing pairing{drift_from(part, stage), *part.grid};
  Grid& own = pairing.own;
  own.offset = own.beat_to_time((stage.offset + pairing.late - own.offset) / stage.beat_length());
  if (std::abs(own.bpm / stage.bpm - 1) > 0.04) return pairing;
  const Beats kick = std::round(pairing.drift.front().drift / own.beat_length() * 4) / 4;
  const audio::NoteFit fit =
      fit_notes(facts.heard, {.bpm = own.bpm, .offset = own.beat_to_time(-kick)}, song.chart.notes);
  const auto whole = [](Beats beats) { return beats == std::round(beats); };
  Beats beat = kick;
  if (kick != 0 && fit.best) {
    if (whole(*fit.best - kick)) beat = *fit.best;
    if (*fit.best == 0 || (whole(*fit.best) && !facts.clear_kick)) beat = 0;
  }
  const Seconds moved = (beat - kick) * own.beat_length();
  pairing.late += moved;
  own.offset += moved;
  pairing.drift = shifted(std::move(pairing.drift), moved);
  if (beat == 0) pairing.fit = fit;
  pairing.doubtful =
      beat != 0 && !facts.clear_kick && fit.verdict != audio::NoteFit::Verdict::shifted &&
      is_within(shifted(pairing.drift, -beat * own.beat_length()), song.settings.track_tolerance);
  return pairing;
}

/// Drift that is slight and soon over may be a soft passage, whose sounds speak late.
bool is_serious(std::span<const Drift> drift, Seconds tolerance) {
  constexpr int lasting = 12;  // Points.
  return !is_within(drift, 2 * tolerance) || std::ranges::count_if(drift, [&](const Drift& point) {
                                               return exceeds(distance(point), tolerance);
                                             }) >= lasting;
}

std::optional<Finding> grid_fault(const TrackFacts& facts, const TrackFacts& part, const Pairing& pairing,
                                  const Song& song) {
  const Grid stage = song.stage.grid;
  const Grid own = pairing.own;
  const Seconds tolerance = song.settings.track_tolerance;
  const std::vector<Drift>& drift = pairing.drift;
  const Drift worst = worst_of(drift);
  const Seconds gained = drift_at({{.time = worst.time}}, *part.grid, stage.bpm).front().drift;
  const std::vector<Drift> line =
      drift_at({{.time = drift.front().time}, {.time = drift.back().time}}, *part.grid, stage.bpm);
  const bool steady = is_within(part.drift, tolerance);
  const bool on_stage = at_most(distance(worst), tolerance);
  if (steady && on_stage) return std::nullopt;
  // Scatter about a grid that is itself on the stage's is neither another tempo nor another offset.
  const bool grid_on_stage = is_within(shifted(line, pairing.late), tolerance);
  if (is_serious(part.drift, tolerance) || (grid_on_stage && (!steady || !is_serious(drift, tolerance)))) {
    Finding finding = unsteady(first_change(part.drift, own.bpm, tolerance), worst, stage);
    if (!is_serious(drift, tolerance)) finding.severity = Severity::warning;
    return finding;
  }
  // Slight unsteadiness must not hide a wrong tempo or offset, nor skew the mend.
  const std::vector<Drift> kept = steady ? drift : shifted(line, pairing.late);
  if (!fits(kept, tolerance) || std::abs(gained) > std::abs(pairing.late))
    return other_tempo(facts, own, worst, stage);
  const auto [earliest, latest] = std::ranges::minmax(kept, {}, &Drift::drift);
  const Seconds middle = pairing.late + (line.front().drift + line.back().drift) / 2;
  Finding finding = misplaced(
      facts, std::max(std::min(middle, earliest.drift + tolerance), latest.drift - tolerance), stage);
  if (pairing.doubtful) {
    finding.severity = Severity::warning;
    finding.note =
        "the track has no clear kick and the notes do not settle it, so this may be its off-beat: listen "
        "first";
  }
  return finding;
}

MusicFit music_fit(const std::optional<audio::NoteFit>& fit) {
  using Verdict = audio::NoteFit::Verdict;
  if (!fit) return MusicFit::not_compared;
  return fit->verdict == Verdict::follows   ? MusicFit::fits
         : fit->verdict == Verdict::unknown ? MusicFit::too_little_evidence
                                            : MusicFit::off;
}

/// The verdict on how much of a track was measured.
TempoVerdict coverage(const TrackFacts& facts) {
  constexpr Seconds longest_end = 5;
  TempoVerdict verdict{.measured = facts.grid ? 1.0 : 0.0};
  for (const Interval& stretch : unmeasured(facts)) {
    const Seconds length = stretch.until - stretch.from;
    if (facts.grid) verdict.measured -= length / facts.duration;
    const bool between_beats = stretch.from > 0 && stretch.until < facts.duration;
    if (length > (between_beats ? longest_breakdown : longest_end)) verdict.unproven.push_back(stretch);
  }
  return verdict;
}

}  // namespace

TempoVerdict judge_tempo(const TrackFacts& facts, std::optional<double> bpm, const Settings& settings) {
  TempoVerdict verdict = coverage(facts);
  verdict.asked_bpm = bpm;
  if (!facts.grid) {
    verdict.fault = TempoChange{.kind = TempoFault::no_beat};
    return verdict;
  }
  const Grid own = *facts.grid;
  const Seconds tolerance = settings.track_tolerance;
  const Drift worst = worst_of(facts.drift);
  verdict.worst = worst;
  verdict.steady = at_most(distance(worst), tolerance);
  const bool mostly_measured = verdict.measured >= 0.5;
  if (verdict.steady && mostly_measured) verdict.stage = simplest_grid(facts);
  std::vector<Drift> drift = drift_at(facts.drift, own, bpm.value_or(own.bpm));
  if (verdict.steady && fits(drift, tolerance)) {
    if (!mostly_measured)
      verdict.fault = TempoChange{.kind = TempoFault::unproven, .from = unmeasured(facts).front().from};
    return verdict;
  }

  // The player's chart is in time with the first beat that can be heard.
  const Drift start{.time = drift.front().time};
  drift = shifted(drift, -drift.front().drift);
  verdict.loses_window = first_past(drift, settings.rules.narrowest().seconds, start);
  if (!verdict.steady) {
    verdict.fault = first_change(facts.drift, own.bpm, tolerance);
    return verdict;
  }
  verdict.fault = TempoChange{.kind = TempoFault::other_tempo,
                              .from = first_past(drift, tolerance, start).value_or(start.time),
                              .bpm_before = own.bpm,
                              .bpm_after = own.bpm};
  verdict.mend = retiming(own, {.bpm = bpm.value_or(own.bpm)});
  return verdict;
}

TrackCheck check_track(const TrackFacts& facts, const Song& song) {
  TrackCheck check{.measured = share_of_notes_measured(facts, song)};
  const auto add = [&](std::optional<Finding> finding) {
    if (finding) check.findings.push_back(std::move(*finding));
  };
  add(notes_over_silence(facts, song));
  if (!facts.grid) {
    add(no_beat(song.stage.grid));
    return check;
  }
  const TrackFacts part = beats_to_judge(facts, song);
  Pairing pairing = pair_beats(facts, part, song);
  if (std::optional<Finding> fault = grid_fault(facts, part, pairing, song)) {
    fault->message += loss_text(pairing.drift, pairing.drift.front(), song.settings.rules.narrowest());
    if (fault->check == "track-offset" && facts.untagged_mp3)
      fault->message = fmt::format("{}; {}", mp3_delay, fault->message);
    if (fault->check == "track-drift" && fault->severity == Severity::error) pairing.fit.reset();
    add(fault);
  }
  add(unproven_notes(facts, song));
  if (pairing.fit) add(notes_off_music(*pairing.fit, song));
  check.fit = music_fit(pairing.fit);
  check.drift = std::move(pairing.drift);
  return check;
}

std::string TrackCheck::summary() const {
  constexpr std::array<std::string_view, 4> fits{", which fit the music", ", which are off the music",
                                                 ", with too little evidence that they fit the music", ""};
  return fmt::format("beat measured under {:.0f}% of the notes{}", std::floor(100 * measured),
                     fits[static_cast<std::size_t>(fit)]);
}

}  // namespace sengoku
