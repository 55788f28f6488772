// Our model against what the game itself recorded, layer by layer.
#pragma once

#include <optional>

#include "sengoku/game/game.hpp"
#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// Whether the log has `observed`, or the game's own song times.
bool carries_game_record(const Log& log);

struct GameDifference {
  Layer layer = Layer::clock;
  Finding finding;  ///< Its position is in the log.
};

/// The first of the game's `compared` layers that differs, under the settings that the log carries. Above the
/// clock, the play runs on the game's own song times wherever the log has them.
std::optional<GameDifference> against_game(const Log& log, const Song& song, const Game& game,
                                           const PlayOptions& options = {});

}  // namespace sengoku
