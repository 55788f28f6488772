// Players and machines to simulate. They are models, not measurements of anyone.
#pragma once

#include <array>
#include <string_view>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// The default is flawless.
struct Player {
  Seconds spread = 0;  ///< The deviation of a normal timing error.
  Seconds bias = 0;    ///< Positive is late.
  double skips = 0;    ///< The share of notes not pressed.
  double let_go = 0;   ///< The share of holds released early.

  bool operator==(const Player&) const = default;
};

inline constexpr Player decent_player{.spread = 0.028, .bias = 0.004, .skips = 0.015, .let_go = 0.05};
inline constexpr std::array<std::string_view, 4> preset_names{"flawless", "expert", "decent", "novice"};
inline constexpr std::array<Player, preset_names.size()> presets{{
    {},
    {.spread = 0.012, .skips = 0.002, .let_go = 0.01},
    decent_player,
    {.spread = 0.055, .bias = 0.015, .skips = 0.08, .let_go = 0.2},
}};

/// Something that happens at random moments and lasts a while.
struct Mishap {
  double per_minute = 0;
  Seconds length = 0;
};

/// The default is steady: even frames, and audio that is never held up.
struct Machine {
  double fps = 60;
  Seconds jitter = 0;             ///< The deviation of a frame's normal error.
  Seconds latency = 0;            ///< How late the player hears the music.
  Mishap hitches{.length = 0.1};  ///< No frame runs; the music plays on.
  Mishap stalls{.length = 0.12};  ///< The music stops and then resumes; the player waits with it.

  bool steady() const { return jitter == 0 && hitches.per_minute == 0 && stalls.per_minute == 0; }
};

}  // namespace sengoku
