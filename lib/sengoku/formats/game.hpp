// `sengoku.json`.
#pragma once

#include "sengoku/game/game.hpp"

namespace sengoku {

Game parse_game(const Source& source);

}  // namespace sengoku
