// A chart as the game loads it.
#pragma once

#include <string>

#include "sengoku/game/chart.hpp"

namespace sengoku {

/// A module, in ASCII, that returns `{title, stage, bpm, offsetSeconds, notes = {{beat, lane, length},
/// ...}}`. A tap's length is 0, and `stage` is nil if the chart names none. Numbers load as the same doubles.
std::string chart_lua(const Chart& chart, Grid grid);

}  // namespace sengoku
