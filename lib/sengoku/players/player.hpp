// A simulated player's inputs.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/input.hpp"
#include "sengoku/game/settings.hpp"
#include "sengoku/players/models.hpp"
#include "sengoku/players/random.hpp"

namespace sengoku {

/// In time order, on the music's own time. Only a hold that is let go early gets a release, somewhere
/// between its press and its end; the others are held out.
std::vector<Input> perform(std::span<const TimedNote> notes, const Player& player = {},
                           Random random = Random(0), const Rules& rules = {});

}  // namespace sengoku
