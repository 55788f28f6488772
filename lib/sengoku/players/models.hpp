// Players and machines to simulate. They are models, not measurements of anyone.
#pragma once

#include <array>
#include <string_view>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// The default is flawless.
struct Player {
  Seconds spread = 0;  ///< The deviation of the timing error.
  Seconds bias = 0;    ///< Positive is late.
  double skips = 0;    ///< The share of notes not pressed.
  double let_go = 0;   ///< The share of holds released early.

  /// The density, in notes a second, at which `spread` and `skips` are as given. The first grows with the
  /// square root of the density, and the second with its square.
  double pace = 0;

  /// Without a pace, errors are normal, independent of each other, and the same at any density.
  bool plain() const { return pace == 0; }
  bool operator==(const Player&) const = default;
};

/// Fitted to real plays. The slower presets go wrong in the same way, but sooner.
inline constexpr Player expert_player{
    .spread = 0.03, .bias = 0.003, .skips = 0.002, .let_go = 0.002, .pace = 12};
inline constexpr Player decent_player{
    .spread = 0.03, .bias = 0.003, .skips = 0.002, .let_go = 0.05, .pace = 7};
inline constexpr Player novice_player{
    .spread = 0.03, .bias = 0.003, .skips = 0.002, .let_go = 0.2, .pace = 2};
inline constexpr std::array<std::string_view, 4> preset_names{"flawless", "expert", "decent", "novice"};
inline constexpr std::array<Player, preset_names.size()> presets{Player(), expert_player, decent_player,
                                                                 novice_player};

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
