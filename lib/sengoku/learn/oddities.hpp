// What was measured that its authors may not have meant.
#pragma once

#include "sengoku/learn/lesson.hpp"

namespace sengoku {

/// Says so if pauses or the calibration change nothing in these plays, which is most often the driver's
/// fault.
std::vector<std::string> inputs_ignored(std::span<const Trial> plays);

/// Behaviour that looks like a bug in the game, and documented values that it does not have.
std::vector<std::string> oddities(const Lesson& lesson);

/// Values that a person set in the game's file, which still win, and that the game does not have.
std::vector<std::string> contradictions(const Lesson& lesson, const Game& game);

}  // namespace sengoku
