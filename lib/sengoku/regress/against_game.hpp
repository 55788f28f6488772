// Our model against the game, layer by layer: against what a log recorded, or what a driver has just played.
#pragma once

#include <optional>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/plays/game_play.hpp"

namespace sengoku {

/// Those that the log's `observed` or song times say anything of.
std::vector<Layer> layers_in(const Log& log);

struct GameDifference {
  Layer layer = Layer::clock;
  Finding finding;  ///< Its position is in the log.
};

/// Every layer on which the model, with these settings, differs from the game. The clock is ours alone. The
/// others run on the game's own song times, and the judgements count only up to the frame that ended the
/// duel.
std::vector<GameDifference> differing_layers(const GamePlay& play, const Song& song,
                                             const Settings& settings);

/// The first of the game's `compared` layers that differs, with what could explain it.
std::optional<GameDifference> against_game(const GamePlay& play, const Song& song, const Game& game);

/// The same for a recording, under the settings that it carries. Our clock starts from its first song time.
std::optional<GameDifference> against_game(const Log& log, const Song& song, const Game& game,
                                           const PlayOptions& options = {});

/// Where the game, through its driver, does not do what the log says that it did.
std::optional<Finding> against_recording(const GamePlay& play, const Log& log, const Song& song);

}  // namespace sengoku
