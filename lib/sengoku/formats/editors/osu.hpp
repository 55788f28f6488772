// osu!mania's .osu: one difficulty, with its notes in milliseconds.
#pragma once

#include "sengoku/formats/editor.hpp"

namespace sengoku::editors {

/// Not yet numbered or sorted, and its findings not yet located.
Difficulty read_osu(const Source& source);

}  // namespace sengoku::editors
