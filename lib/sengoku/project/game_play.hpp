// Giving a log to the game.
#pragma once

#include <string>

#include "sengoku/lua/driver.hpp"
#include "sengoku/plays/game_play.hpp"

namespace sengoku {

/// A game plays only its own stages.
bool game_can_play(const Game& game, const Stage& stage);

/// Why a game that has a driver cannot play on this stage; empty if it can, or has none.
std::string why_model_only(const Game& game, const Stage& stage);

/// A log without frames gets made-up ones, up to the stage's end. `name` is what an error calls the duel.
GamePlay play_in_game(const Driver& driver, const Song& song, const Log& log, const PlayOptions& options,
                      const std::string& name);

/// `driver.play(duel)`. Throws `Error` if the game judged a note that the duel does not have, since its
/// result then says nothing of the notes that it was given.
GameRun play_these_notes(const Driver& driver, const GameDuel& duel);

}  // namespace sengoku
