// `sengoku.json`.
#pragma once

#include "sengoku/game/game.hpp"

namespace sengoku {

class JsonValue;

Game parse_game(const Source& source);

/// A list of stages, as a game file has them.
std::vector<Stage> read_stages(JsonValue& list);

/// "rules.windows[0].seconds=0.04". Throws `Error`.
Assignment parse_override(std::string_view text);

}  // namespace sengoku
