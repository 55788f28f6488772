// Whether a log can be meant. One in the wrong unit or on the wrong clock would otherwise be a play of
// misses.
#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/log.hpp"

namespace sengoku {
namespace {

constexpr Seconds long_after = 30;
constexpr Seconds unix_times = 1e8;
constexpr Seconds slack_before_frames = 0.05;
constexpr std::size_t frames_to_judge_units = 20;

void resolve_keys(Log& log, const Source& source, const Rules& rules) {
  for (const KeyUse& use : log.keys) {
    const auto* const found = std::find_if(rules.keys.begin(), rules.keys.end(),
                                           [&](const std::string& key) { return same_word(key, use.key); });
    if (found == rules.keys.end()) {
      throw Error(source, use.position,
                  fmt::format("{} is not a lane or one of the game's keys", in_quotes(use.key)),
                  fmt::format("lanes are 1 to 4, and their keys (rules.keys) are {}", listed(rules.keys)));
    }
    const auto lane = static_cast<Lane>(found - rules.keys.begin() + 1);
    Lane& stated = log.inputs[use.input].lane;
    if (stated != 0 && stated != lane) {
      throw Error(
          source, use.position,
          fmt::format("the key {} is lane {}, but this input says lane {}", in_quotes(use.key), lane, stated),
          "give only one of them, or set rules.keys");
    }
    stated = lane;
  }
  log.keys.clear();
}

void check_frames(const Log& log, const Source& source) {
  const auto refuse = [&](std::string message) {
    throw Error(source, log.positions.frames, std::move(message),
                "write every time in seconds, not milliseconds");
  };
  const Seconds span = log.frames.back().now - log.frames.front().now;
  if (span > limits::play)
    refuse(fmt::format("the frames span more than the limit of {} hours", limits::play / 3600));
  if (log.frames.size() < frames_to_judge_units) return;
  if (const Seconds gap = span / static_cast<double>(log.frames.size() - 1); gap > 2) {
    refuse(fmt::format("the frames are {:.3g} seconds apart", gap));
  }
  const auto has_audio = [](const Frame& frame) { return present(frame.audio); };
  const Seconds played = std::find_if(log.frames.rbegin(), log.frames.rend(), has_audio)->audio -
                         std::find_if(log.frames.begin(), log.frames.end(), has_audio)->audio;
  if (span > 1 && played > 100 * span)
    refuse(fmt::format("the audio runs {:.0f} times as fast as the frames", played / span));
}

void check_beginning(const Log& log, const Source& source) {
  const Seconds first = log.frames.empty() ? 0 : log.frames.front().now;
  const Seconds last = log.frames.empty() ? limits::play : log.frames.back().now;
  if (*log.begins_at >= first - limits::play && at_most(*log.begins_at, last)) return;
  throw Error(source, log.positions.begins_at,
              fmt::format("beginsAt is {}, which is {} the play", *log.begins_at,
                          *log.begins_at < first ? "hours before" : "after"),
              "give the time at which the duel began, in seconds on the same clock as the inputs");
}

/// Only the game's own song times say just how it counted in or paused, where a log has them.
bool shows_count_in_or_pause(const Log& log) {
  constexpr Seconds least_pause = 0.1;
  const bool paused = std::ranges::any_of(log.inputs, [](const Input& input) { return !input.has_lane(); });
  bool heard = false;
  Frame moved;  // The last on which the song time changed.
  for (const Frame& frame : log.frames) {
    heard |= present(frame.audio);
    if (!present(frame.song_time)) continue;
    if (paused || (!heard && frame.song_time != 0) || frame.song_time < -least_pause) return true;
    if (!heard || frame.song_time != moved.song_time) moved = frame;
    if (frame.now - moved.now > least_pause) return true;
  }
  return false;
}

/// A log without frames is played in song time, where a pause has no length and so no room for a press.
void close_up_pauses(std::vector<Input>& inputs) {
  Seconds lost = 0;
  Seconds previous = 0;
  bool paused = false;
  std::size_t kept = 0;
  for (const Input input : inputs) {
    if (paused) lost += input.time - previous;
    previous = input.time;
    if (!input.has_lane()) paused = input.action == Action::pause;
    if (!paused || input.action != Action::press)
      inputs[kept++] = {input.time - lost, input.lane, input.action};
  }
  inputs.resize(kept);
}

std::string_view likely_cause(Seconds time) {
  if (time > unix_times) return "these look like Unix times; write seconds from the song's start";
  if (time < 0) return "write seconds from the song's start";
  return "these look like milliseconds or wall-clock times; write seconds from the song's start, or in a CSV "
         "name the column time_ms";
}

void check_recorded_inputs(const Log& log, const Source& source) {
  const Seconds first = log.frames.front().now;
  const Seconds last = log.frames.back().now;
  const auto refuse = [&](std::string_view what) {
    throw Error(
        source, log.positions.inputs,
        fmt::format("{}: the inputs run from {} to {}, the frames from {} to {}", what,
                    log.inputs.front().time, log.inputs.back().time, first, last),
        "time the inputs in seconds on the same clock as the frames' now, not in song time or milliseconds");
  };
  if (std::none_of(log.inputs.begin(), log.inputs.end(), [&](const Input& input) {
        return input.time >= first - slack_before_frames && at_most(input.time, last);
      })) {
    refuse("every input lies outside the frames");
  }
  if (log.inputs.back().time - first > limits::play || last - log.inputs.front().time > limits::play) {
    refuse(fmt::format("the play is longer than the limit of {} hours", limits::play / 3600));
  }
}

void check_stamped_inputs(const Log& log, const Source& source, std::span<const TimedNote> notes) {
  const auto refuse = [&](std::string message, Seconds time) {
    throw Error(source, log.positions.inputs, std::move(message), std::string(likely_cause(time)));
  };
  const Seconds first = log.inputs.front().time;
  const Seconds last = log.inputs.back().time;
  for (const Seconds time : {last, first}) {
    if (std::abs(time) > limits::play) throw input_past_the_limit(source, log.positions.inputs, time);
  }
  if (notes.empty()) return;
  const Seconds end = last_end(notes);
  const bool too_soon =
      last > 0 && to_ms(last) < end + long_after && (log.inputs.size() > 1 || notes.front().time > 1);
  if (log.in_milliseconds && too_soon) {
    throw Error(source, log.positions.inputs,
                fmt::format("every input is in the song's first {:.4g} ms", to_ms(last)),
                "these look like seconds; name the column time");
  }
  const Seconds median = log.inputs[log.inputs.size() / 2].time;
  // A log in milliseconds may well start with a press at 0.
  const bool mostly_after = median > end + long_after && last > 20 * (std::abs(end) + long_after);
  if (first > end + long_after || mostly_after) {
    refuse(fmt::format("the inputs run from {} to {} seconds, long after the chart ends at {:.1f}", first,
                       last, end),
           last);
  }
  if (last < std::min(0.0, notes.front().time) - long_after) {
    refuse(fmt::format("the last input is at {} seconds, long before the song starts", last), last);
  }
}

}  // namespace

Error input_past_the_limit(const Source& source, std::size_t position, Seconds time) {
  return {source, position,
          fmt::format("an input at {} seconds is past the limit of {} hours", time, limits::play / 3600),
          std::string(likely_cause(time))};
}

void settle_inputs(Log& log, const Source& source, const Rules& rules, std::span<const TimedNote> notes) {
  resolve_keys(log, source, rules);
  sort_inputs(log.inputs);
  if (!log.frames.empty()) check_frames(log, source);
  if (log.frames.empty()) close_up_pauses(log.inputs);
  log.on_game_clock = shows_count_in_or_pause(log);
  if (log.begins_at) check_beginning(log, source);
  if (log.inputs.empty()) return;
  log.frames.empty() ? check_stamped_inputs(log, source, notes) : check_recorded_inputs(log, source);
}

}  // namespace sengoku
