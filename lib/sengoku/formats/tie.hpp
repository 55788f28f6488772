// Moving an imported chart from its editor's beat 0 to its stage's.
#pragma once

#include <string>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/stage.hpp"

namespace sengoku {

/// Moves the notes by whole beats so that they sound where they did, and takes the stage's id and
/// offset. The chart keeps its own tempo; a tempo or offset that it does not state is taken to be the
/// stage's.
///
/// Returns what is left over: how much later the notes were in the file than they are now. If that is more
/// than an eighth of a beat, throws `Error` and changes nothing.
Seconds tie_to_stage(Chart& chart, const Stage& stage, const std::string& file);

}  // namespace sengoku
