#pragma once

#include <optional>
#include <string>

#include "sengoku/game/settings.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// How a chart's own tempo and offset disagree with its stage's, in words. Each is empty if it does not.
struct Mismatch {
  std::string tempo;
  std::string offset;
};

/// They disagree if together they move any note by more than 2 ms.
Mismatch mismatch_of(const Song& song, const Rules& rules);

}  // namespace sengoku
