#include "sengoku/plays/doubts.hpp"

#include <fmt/core.h>

#include "sengoku/base/names.hpp"
#include "sengoku/plays/mismatch.hpp"

namespace sengoku {
namespace {

constexpr Seconds least_drift = 0.02;
constexpr double least_drift_errors = 6;
constexpr std::size_t least_hits_for_drift = 16;

std::string stopped_early(const Result& result, const Song& song) {
  if (result.unjudged() == 0) return {};
  std::size_t first = 0;
  while (result.judgements[first].judged()) ++first;
  return fmt::format("the recording stops early: {} unjudged, from {}",
                     counted(result.unjudged(), "note is", "notes are"),
                     song.beat_label(song.chart.notes[first].beat));
}

/// The longest that the audio position stood still or was missing, once the song had started and before it
/// ended.
std::string stalled_audio(const Log& log, const Song& song, const ClockSettings& clock) {
  const Seconds end = last_end(song.notes);
  Frame fresh;
  Seconds longest = 0;
  Seconds where = 0;
  for (const Frame& frame : log.frames) {
    if (present(frame.audio) && frame.audio != fresh.audio) {
      fresh = frame;
    } else if (fresh.audio < end && frame.now - fresh.now > longest) {
      longest = frame.now - fresh.now;
      where = fresh.audio;
    }
  }
  if (longest <= clock.snap + clock.quantum) return {};
  return fmt::format("the audio stalled for {:.0f} ms at {:.2f} s, while the clock ran free", to_ms(longest),
                     where);
}

/// Fits a line through the hits' offsets. People wander too, so it must rise above their own scatter.
std::string steady_drift(const Result& result, const Song& song) {
  const Tally& offsets = result.duel.offsets;
  if (offsets.count() < least_hits_for_drift) return {};
  const Seconds mean = *offsets.mean();
  Tally times;
  Interval span{.from = never, .until = -never};
  double product = 0;
  for (std::size_t id = 0; id < song.notes.size(); ++id) {
    if (!result.judgements[id].hit()) continue;
    const Seconds time = song.notes[id].time;
    times.add(time);
    span = {.from = std::min(span.from, time), .until = time};
    product += time * (result.judgements[id].offset - mean);
  }
  const auto count = static_cast<double>(times.count());
  const Seconds reach = *times.deviation();
  if (reach == 0) return {};
  const double slope = product / count / (reach * reach);
  const double scatter =
      std::sqrt(std::max(0.0, std::pow(*offsets.deviation(), 2) - std::pow(slope * reach, 2)));
  const Seconds drift = slope * (span.until - span.from);
  if (std::abs(drift) < std::max(least_drift, scatter) ||
      std::abs(slope) * reach * std::sqrt(count) < least_drift_errors * scatter)
    return {};
  return fmt::format(
      "offsets drift steadily, by {:+.0f} ms over the play, as if the music ran at {:.3f} BPM and not {}",
      to_ms(drift), song.stage.grid.bpm / (1 + slope), song.stage.grid.bpm);
}

std::string if_any(std::size_t count, std::string_view one, std::string_view many, std::string_view why) {
  return count == 0 ? "" : fmt::format("{}: {}", counted(count, one, many), why);
}

}  // namespace

std::vector<std::string> doubts_about(const Result& result, const Log& log, const Song& song,
                                      const Settings& settings) {
  const Mismatch mismatch = mismatch_of(song, settings.rules);
  std::vector<std::string> doubts{
      log.inputs.empty() ? "the log has no inputs" : "",
      stopped_early(result, song),
      if_any(result.snaps, "clock snap", "clock snaps",
             "song time jumped to the audio, which moves judgements near it"),
      stalled_audio(log, song, settings.clock),
      if_any(result.lost_presses, "lost press", "lost presses", "a lane takes one press a frame"),
      steady_drift(result, song),
      mismatch.tempo,
      mismatch.offset,
  };
  std::erase(doubts, "");
  return doubts;
}

}  // namespace sengoku
