// Writing down in `sengoku.json` what `learn` found.
#pragma once

#include "sengoku/game/game.hpp"

namespace sengoku {

/// The file's text with its `measured` replaced: these values, and these stages with theirs.
std::string with_measured(std::string text, std::span<const Assignment> measured,
                          std::span<const Stage> stages, bool formula_proved);

/// With its `test.layers` set to these, or left out if there are none.
std::string with_layers(std::string text, std::span<const Layer> compared);

}  // namespace sengoku
