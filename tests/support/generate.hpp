// Generated charts and plays, for the examples, the tests and the benchmarks.
#pragma once

#include <string>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/players/models.hpp"

namespace sengoku::testing {

/// Players whose errors are the same at any density. The examples and the pinned hash are made with them.
inline constexpr Player plain_expert{.spread = 0.012, .skips = 0.002, .let_go = 0.01};
inline constexpr Player plain_decent{.spread = 0.028, .bias = 0.004, .skips = 0.015, .let_go = 0.05};
inline constexpr Player plain_novice{.spread = 0.055, .bias = 0.015, .skips = 0.08, .let_go = 0.2};

/// A playable chart of taps, chords, holds and triplets, whose bars follow its stage's section names.
Chart compose(const Stage& stage, std::uint64_t seed);

/// The first `count` notes of a dense chart, at 143.7 BPM and 1,000 notes in three minutes.
Song song_of(std::size_t count, std::uint64_t seed = 1);

/// A press and a release for each note that is played, as a keyboard gives them.
Log stamped_log(const Song& song, const Player& player, std::uint64_t seed);

/// The same with its frames, timed to the microsecond on a wall clock that did not start with the song.
Log recorded_log(const Song& song, const Player& player, const Machine& machine, std::uint64_t seed);

std::string csv_text(const Log& log);

}  // namespace sengoku::testing
