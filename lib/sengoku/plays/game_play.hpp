// A duel that the game itself played.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

struct GamePlay {
  /// As the game would have recorded it: with only the frames that ran, each with the game's song time, and
  /// with what it decided as `observed`. The model plays this log on the game's clock.
  Log log;
  bool ended = false;  ///< By the game, on the last frame.

  const Record& record() const { return *log.observed; }
};

/// `played` has the frames, inputs and calibration that the game was given.
GamePlay game_play(Log played, Record record, std::span<const Seconds> song_times, bool ended);

/// The rules, with a window for each result that only the game has a name for.
Rules with_game_windows(Rules rules, const Record& record);

/// The game's figures in the shape of ours.
struct GameResult {
  Result result;
  std::vector<std::string> from_model;  ///< The keys of the figures that the game does not report.
  std::size_t unmatched = 0;            ///< Judgements of a note that the chart lacks, or has had already.
};

/// Lays what the game reports over the model's play of the same duel. `rules` are `with_game_windows`.
GameResult game_result(const GamePlay& play, const Song& song, const Rules& rules, Result model);

}  // namespace sengoku
