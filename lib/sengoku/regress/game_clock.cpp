#include "sengoku/regress/game_clock.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdint>

namespace sengoku {
namespace {

constexpr std::size_t frames_a_checkpoint = 64;
constexpr Seconds tolerance = 0.9e-6;

/// From 1 to 2, of either sign, and with no pattern that a fault could follow.
double weight_of(std::size_t frame) {
  auto bits = static_cast<std::uint32_t>(frame + 1);
  for (int round = 0; round < 3; ++round) bits = (bits ^ (bits >> 15)) * 2'654'435'761U;
  return (1 + static_cast<double>(bits >> 16 & 0x3FF) / 1024) * (bits >> 31 == 0 ? 1 : -1);
}

Seconds last_song_time(const GameClock& clock) {
  return clock.checkpoints.empty() ? 0 : clock.checkpoints.back().song_time;
}

}  // namespace

GameClock game_clock_of(const GamePlay& play) {
  const std::vector<Frame>& frames = play.log.frames;
  GameClock clock{.frames = frames.size(), .ended = play.ended};
  Checkpoint next;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    if (std::isfinite(frames[i].song_time)) next.song_time = frames[i].song_time;
    next.frame = i;
    next.checksum += weight_of(i) * next.song_time;
    if ((i + 1) % frames_a_checkpoint != 0 && i + 1 < frames.size()) continue;
    clock.checkpoints.push_back(next);
    next.checksum = 0;
  }
  return clock;
}

std::optional<Finding> song_time_change(const GameClock& was, const GameClock& now, const Song& song) {
  const auto same = [](const Checkpoint& a, const Checkpoint& b) {
    return a.frame == b.frame && std::abs(a.song_time - b.song_time) <= tolerance &&
           std::abs(a.checksum - b.checksum) <= tolerance;
  };
  const auto [old, fresh] = std::mismatch(was.checkpoints.begin(), was.checkpoints.end(),
                                          now.checkpoints.begin(), now.checkpoints.end(), same);
  const bool both = old != was.checkpoints.end() && fresh != now.checkpoints.end();
  if (!both || old->frame != fresh->frame) {
    if (was.frames != now.frames || (old == was.checkpoints.end() && fresh == now.checkpoints.end()))
      return std::nullopt;
    return Finding{.message = "the golden's checkpoints of the song time are not whole",
                   .position = was.position};
  }
  const bool first = old == was.checkpoints.begin();
  const Seconds from = first ? std::min(0.0, old->song_time) : std::prev(old)->song_time;
  const Beats beat = std::floor(song.stage.grid.time_to_beat(from)) + 0.0;
  Finding finding{
      .message = fmt::format("the song time first differs between {} and beat {:.0f}, in frames {} to {}",
                             first ? "the start" : song.beat_label(beat),
                             std::ceil(song.stage.grid.time_to_beat(old->song_time)) + 0.0,
                             first ? 0 : std::prev(old)->frame + 1, old->frame),
      .beat = beat,
      .position = old->position};
  if (const Seconds gap = fresh->song_time - old->song_time; std::abs(gap) > tolerance)
    finding.message +=
        fmt::format(": {:.6f} -> {:.6f} s, {:+.3f} ms", old->song_time, fresh->song_time, to_ms(gap));
  return finding;
}

std::optional<Finding> ending_change(const GameClock& was, const GameClock& now) {
  if (was.frames == now.frames && was.ended == now.ended) return std::nullopt;
  const auto ending = [](const GameClock& clock) {
    return fmt::format("{} at {:.3f} s, after {} frames", clock.ended ? "ended" : "still going",
                       last_song_time(clock), clock.frames);
  };
  return Finding{.message = fmt::format("the duel: {} -> {}", ending(was), ending(now)),
                 .position = was.position};
}

}  // namespace sengoku
