// The game's song time on every frame, kept in a golden without keeping every frame.
#pragma once

#include <optional>

#include "sengoku/plays/game_play.hpp"
#include "sengoku/regress/golden.hpp"

namespace sengoku {

/// A checksum is a weighted sum and not a hash, so a microsecond on one frame shows while rounding does not.
GameClock game_clock_of(const GamePlay& play);

/// The first stretch of the song in which the song time differs, on the frames that both have.
std::optional<Finding> song_time_change(const GameClock& was, const GameClock& now, const Song& song);

/// That the duel ends on another frame, or no longer does.
std::optional<Finding> ending_change(const GameClock& was, const GameClock& now);

}  // namespace sengoku
