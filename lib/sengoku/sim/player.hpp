// A simulated player's inputs.
#pragma once

#include <span>
#include <vector>

#include "sengoku/core/chart.hpp"
#include "sengoku/core/input.hpp"
#include "sengoku/core/models.hpp"
#include "sengoku/sim/random.hpp"

namespace sengoku {

/// In time order, on the music's own time. Only a hold that is let go early gets a release, somewhere
/// between its press and its end; the others are held out.
std::vector<Input> perform(std::span<const TimedNote> notes, const Player& player = {},
                           Random random = Random(0));

}  // namespace sengoku
