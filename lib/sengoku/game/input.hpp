// What drives a play: frames, and the player's presses.
#pragma once

#include <array>
#include <cmath>
#include <span>
#include <string_view>
#include <vector>

#include "sengoku/base/time.hpp"
#include "sengoku/game/lane.hpp"

namespace sengoku {

/// A reading that a frame does not have. A NaN keeps a frame at three doubles.
inline constexpr Seconds absent = std::numeric_limits<Seconds>::quiet_NaN();
inline bool present(Seconds reading) { return !std::isnan(reading); }

struct Frame {
  Seconds now = 0;             ///< Wall time.
  Seconds audio = absent;      ///< The engine's raw playback position.
  Seconds song_time = absent;  ///< What the game's own clock made of those.
};

enum class Action { press, release, pause, resume };
inline constexpr std::array<std::string_view, 4> action_names{"press", "release", "pause", "resume"};

struct Input {
  Seconds time = 0;  ///< On the frames' wall clock.
  Lane lane = 1;     ///< Means nothing for a pause or a resume.
  Action action = Action::press;

  bool has_lane() const { return action == Action::press || action == Action::release; }
};

/// By time, and as they came where times are the same.
void sort_inputs(std::vector<Input>& inputs);

/// Whether a duel is paused once it has had these inputs.
inline bool paused_after(std::span<const Input> inputs, bool paused) {
  for (const Input& input : inputs) {
    if (!input.has_lane()) paused = input.action == Action::pause;
  }
  return paused;
}

/// Takes from the front of `unseen` the inputs that a frame at `now` sees.
inline std::span<const Input> take_arrived(std::span<const Input>& unseen, Seconds now) {
  std::size_t count = 0;
  while (count < unseen.size() && at_most(unseen[count].time, now)) ++count;
  const std::span<const Input> arrived = unseen.first(count);
  unseen = unseen.subspan(count);
  return arrived;
}

}  // namespace sengoku
