#include "sengoku/checks/track_notes.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <vector>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// No later beat vouches for the end of a chart, so less of it may go unmeasured than of its middle.
constexpr Seconds longest_unmeasured_ending = 12;
constexpr const char* listen = "listen to the notes with `sengoku export CHART -o ticks.ogg`";

using Notes = std::span<const TimedNote>;

Notes notes_in(const Song& song, Interval stretch) {
  return {std::ranges::lower_bound(song.notes, stretch.from, {}, &TimedNote::time),
          std::ranges::lower_bound(song.notes, stretch.until, {}, &TimedNote::time)};
}

/// The notes of each stretch that has any.
std::vector<Notes> notes_in(const Song& song, const std::vector<Interval>& stretches) {
  std::vector<Notes> runs;
  for (const Interval& stretch : stretches) {
    if (const Notes notes = notes_in(song, stretch); !notes.empty()) runs.push_back(notes);
  }
  return runs;
}

std::size_t count_of(const std::vector<Notes>& runs) {
  std::size_t count = 0;
  for (const Notes notes : runs) count += notes.size();
  return count;
}

Beats first_beat(const Song& song, Notes notes) {
  return song.chart.notes[notes.data() - song.notes.data()].beat;
}

/// "from 1:05.2 to 1:40.0, and in 2 more stretches". Needs a run.
std::string where(const std::vector<Notes>& runs) {
  const Notes first = runs.front();
  const std::string text = first.size() == 1 ? "at " + track_time_text(first.front().time)
                                             : stretch_text({first.front().time, first.back().time});
  return runs.size() == 1 ? text
                          : text + ", and in " + counted(runs.size() - 1, "more stretch", "more stretches");
}

/// When a long unmeasured stretch that runs to `end` starts, if there is one. A stray sighting does not break
/// it.
Seconds unmeasured_ending(const std::vector<Interval>& stretches, Seconds end) {
  constexpr Seconds stray = 4;
  Seconds start = end;
  Seconds length = 0;
  for (auto stretch = stretches.rbegin(); stretch != stretches.rend() && stretch->until + stray > start;
       ++stretch) {
    if (stretch->from > end) continue;
    length += std::min(stretch->until, end) - stretch->from;
    start = stretch->from;
  }
  return length > longest_unmeasured_ending ? start : never;
}

/// Notes outside the track are left to `outside-stage`.
Notes notes_on_track(const TrackFacts& facts, const Song& song) {
  return notes_in(song, {0, facts.duration});
}

}  // namespace

double share_of_notes_measured(const TrackFacts& facts, const Song& song) {
  const std::size_t measured =
      notes_on_track(facts, song).size() - count_of(notes_in(song, unmeasured(facts)));
  return song.notes.empty() ? 0 : static_cast<double>(measured) / static_cast<double>(song.notes.size());
}

std::optional<Finding> unproven_notes(const TrackFacts& facts, const Song& song) {
  const Notes all = notes_on_track(facts, song);
  std::vector<Notes> runs = notes_in(song, unmeasured(facts));
  const bool mostly = 2 * count_of(runs) > all.size();
  const Seconds ending = all.empty() ? never : unmeasured_ending(unmeasured(facts), all.back().time);
  std::erase_if(runs, [&](Notes notes) {
    return !mostly && notes.front().time < ending &&
           notes.back().time - notes.front().time <= longest_breakdown;
  });
  if (runs.empty()) return std::nullopt;
  return Finding{.check = "track-unproven",
                 .severity = mostly ? Severity::error : Severity::warning,
                 .message = fmt::format(
                     "no beat could be measured under {} of {}, {}, so nothing shows that the "
                     "track holds {} BPM there",
                     count_of(runs), counted(song.notes.size(), "note"), where(runs), song.stage.grid.bpm),
                 .help = fmt::format("{}, and waive this if they are in time", listen),
                 .beat = first_beat(song, runs.front())};
}

std::optional<Finding> notes_over_silence(const TrackFacts& facts, const Song& song) {
  const std::vector<Notes> runs = notes_in(song, facts.heard.silences());
  if (runs.empty()) return std::nullopt;
  return Finding{.check = "over-silence",
                 .message = fmt::format("the track is silent under {}, {}", counted(count_of(runs), "note"),
                                        where(runs)),
                 .help = "remove those notes, or check that this is the whole track",
                 .beat = first_beat(song, runs.front())};
}

std::optional<Finding> notes_off_music(const audio::NoteFit& fit, const Song& song) {
  using Verdict = audio::NoteFit::Verdict;
  if (fit.verdict != Verdict::shifted && fit.verdict != Verdict::chance) return std::nullopt;
  Finding finding{.check = "off-music", .severity = Severity::warning, .beat = song.chart.notes.front().beat};
  if (fit.verdict == Verdict::chance) {
    finding.message = "the notes fit the music no better than chance";
    finding.help = fmt::format("check that the chart was made for this track: {}", listen);
    return finding;
  }
  const Beats shift = fit.best.value_or(0);
  const Grid grid = song.stage.grid;
  const std::string move = fmt::format("{} beat{} {}", beat_text(std::abs(shift)),
                                       std::abs(shift) > 1 ? "s" : "", shift > 0 ? "later" : "earlier");
  finding.message = "the notes fit the music clearly better " + move;
  finding.help = fmt::format("move every note {}, or set offsetSeconds to {:.3f}; {}", move,
                             grid.beat_to_time(shift), listen);
  return finding;
}

}  // namespace sengoku
