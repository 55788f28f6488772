// `rules` as JSON.
#pragma once

#include "sengoku/game/game.hpp"

namespace sengoku {

std::string rules_json(const GameFile& game);

}  // namespace sengoku
