// The game's own stages, with what `sengoku.json` adds to them.
#pragma once

#include <optional>
#include <vector>

#include "sengoku/game/game.hpp"

namespace sengoku {

/// The game's timing and sections win, and `game.disagreements` gets each difference. Where the driver lists
/// nothing, the file's stages are taken to be the game's.
void merge_stages(std::optional<std::vector<Stage>> listed, GameFile& game);

}  // namespace sengoku
