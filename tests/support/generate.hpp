// Generated charts and plays, for the examples, the tests and the benchmarks.
#pragma once

#include <string>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/players/models.hpp"

namespace sengoku::testing {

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
