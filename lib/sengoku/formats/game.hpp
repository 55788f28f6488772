// `sengoku.json`.
#pragma once

#include "sengoku/core/game.hpp"

namespace sengoku {

Game parse_game(const Source& source);

}  // namespace sengoku
