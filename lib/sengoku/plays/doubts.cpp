#include "sengoku/plays/doubts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "sengoku/base/names.hpp"
#include "sengoku/plays/mismatch.hpp"

namespace sengoku {
namespace {

constexpr Seconds least_drift = 0.02;
constexpr double least_drift_errors = 6;
constexpr std::size_t least_hits_for_drift = 16;
constexpr Seconds slowest_key_repeat = 0.1;
constexpr std::size_t least_key_repeats = 3;

/// The wall times from each pause to its resume.
std::vector<Interval> pauses_in(std::span<const Input> inputs) {
  std::vector<Interval> pauses;
  for (const Input& input : inputs) {
    const bool paused = !pauses.empty() && pauses.back().until == never;
    if (input.action == Action::pause && !paused) pauses.push_back({.from = input.time, .until = never});
    if (input.action == Action::resume && paused) pauses.back().until = input.time;
  }
  return pauses;
}

bool overlaps(std::span<const Interval> pauses, Interval stretch) {
  const auto pause = std::ranges::lower_bound(pauses, stretch.from, {}, &Interval::until);
  return pause != pauses.end() && at_most(pause->from, stretch.until);
}

std::string stopped_early(const Result& result, const Song& song) {
  if (result.unjudged() == 0 || result.duel.over) return {};
  std::size_t first = 0;
  while (result.judgements[first].judged()) ++first;
  return fmt::format("the recording stops early: {} unjudged, from {}",
                     counted(result.unjudged(), "note is", "notes are"),
                     song.beat_label(song.chart.notes[first].beat));
}

/// The longest that the audio position stood still or was missing, once the song had started and before it
/// ended.
std::string stalled_audio(std::span<const Frame> frames, std::span<const Interval> pauses, const Song& song,
                          const ClockSettings& clock) {
  const Seconds end = last_end(song.notes);
  Frame fresh;
  Seconds longest = 0;
  Seconds where = 0;
  for (const Frame& frame : frames) {
    if (present(frame.audio) && frame.audio != fresh.audio) {
      fresh = frame;
    } else if (fresh.audio < end && frame.now - fresh.now > longest &&
               !overlaps(pauses, {fresh.now, frame.now})) {
      longest = frame.now - fresh.now;
      where = fresh.audio;
    }
  }
  if (longest <= clock.snap + clock.quantum) return {};
  return fmt::format("the audio stalled for {:.0f} ms at {:.2f} s, while the clock ran free", to_ms(longest),
                     where);
}

/// A clock that waits for its audio reads 0 all that while, so any press then is on time for a note at 0.
std::string hit_before_audio(const Result& result, const Log& log, const Song& song,
                             const ClockSettings& clock) {
  const auto first =
      std::ranges::find_if(log.frames, [](const Frame& frame) { return present(frame.audio); });
  if (first == log.frames.begin() || first == log.frames.end() || log.on_game_clock || clock.count_in() > 0 ||
      clock.before_audio != BeforeAudio::waits)
    return {};
  for (NoteId id = 0; id < song.notes.size(); ++id) {
    const Judgement& judgement = result.judgements[id];
    if (!judgement.hit() || judgement.input >= log.inputs.size()) continue;
    const Input& press = log.inputs[judgement.input];
    if (press.lane != song.notes[id].lane || song.notes[id].time > 1 ||
        exceeds(press.time, std::prev(first)->now) ||
        first->now - press.time <= song.settings.rules.narrowest().seconds)
      continue;
    return fmt::format(
        "a press {:.0f} ms before the first audio hit {}, because song time waits at 0 until then",
        to_ms(first->now - press.time), song.beat_label(song.chart.notes[id].beat));
  }
  return {};
}

/// A press is judged at the end of the frame that it falls in, however long that is.
std::string long_frames(std::span<const Frame> frames, const Log& log, std::span<const Interval> pauses,
                        const Rules& rules) {
  std::size_t count = 0;
  Seconds longest = 0;
  std::size_t which = 0;
  for (std::size_t i = 1; i < frames.size(); ++i) {
    const Interval frame{.from = frames[i - 1].now, .until = frames[i].now};
    if (frame.until - frame.from <= rules.widest().seconds || overlaps(pauses, frame)) continue;
    auto input = std::ranges::upper_bound(log.inputs, frame.from + instant, {}, &Input::time);
    for (; input != log.inputs.end() && at_most(input->time, frame.until); ++input) {
      if (input->action != Action::press) continue;
      ++count;
      if (frame.until - frame.from > longest)
        std::tie(longest, which) = std::pair(frame.until - frame.from, i);
    }
  }
  if (count == 0) return {};
  return fmt::format(
      "{} in a long frame, of up to {:.0f} ms (frame {}): a press is judged only when its frame ends",
      counted(count, "press fell", "presses fell"), to_ms(longest), which);
}

/// A key that is held sends press after press, with no release between, to a logger that does not filter
/// them.
std::string key_repeat(const Result& result, std::span<const Input> inputs) {
  if (result.stray_presses < least_key_repeats) return {};
  std::vector<bool> hit(inputs.size());
  for (const Judgement& judgement : result.judgements) {
    if (judgement.hit() && judgement.input < hit.size()) hit[judgement.input] = true;
  }
  struct Key {
    Seconds pressed = -never;
    std::size_t repeats = 0;
  };
  PerLane<Key> keys;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Input& input = inputs[i];
    if (!input.has_lane()) continue;
    Key& key = keys[input.lane - 1];
    const bool repeats =
        input.action == Action::press && !hit[i] && at_most(input.time - key.pressed, slowest_key_repeat);
    key = {.pressed = input.action == Action::press ? input.time : -never,
           .repeats = repeats ? key.repeats + 1 : 0};
    if (key.repeats < least_key_repeats) continue;
    return fmt::format(
        "lane {} is pressed again and again at {:.2f} s with no release, as key auto-repeat does; that drops "
        "holds and adds strays",
        input.lane, input.time);
  }
  return {};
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

std::vector<std::string> mishaps_in(const Result& result, const Log& log, const Song& song,
                                    const Settings& settings) {
  const std::span<const Frame> frames =
      std::span(log.frames).first(std::min(log.frames.size(), result.frames));
  const std::vector<Interval> pauses = pauses_in(log.inputs);
  std::vector<std::string> mishaps{
      if_any(result.snaps, "clock snap", "clock snaps",
             "song time jumped to the audio, which moves judgements near it"),
      stalled_audio(frames, pauses, song, settings.clock),
      long_frames(frames, log, pauses, settings.rules),
      if_any(result.lost_presses, "lost press", "lost presses", "a lane takes one press a frame"),
  };
  std::erase(mishaps, "");
  return mishaps;
}

std::vector<std::string> doubts_about(const Result& result, const Log& log, const Song& song,
                                      const Settings& settings) {
  const Mismatch mismatch = mismatch_of(song, settings.rules);
  std::vector<std::string> doubts = mishaps_in(result, log, song, settings);
  doubts.insert(doubts.begin(),
                {log.inputs.empty() ? "the log has no inputs" : "", stopped_early(result, song)});
  doubts.insert(doubts.end(),
                {hit_before_audio(result, log, song, settings.clock), key_repeat(result, log.inputs),
                 steady_drift(result, song), mismatch.tempo, mismatch.offset});
  std::erase(doubts, "");
  return doubts;
}

}  // namespace sengoku
