// StepMania's .sm and .ssc: a song's tags, then its charts.
#pragma once

#include <vector>

#include "sengoku/formats/editor.hpp"

namespace sengoku::editors {

/// The dance-single charts, not yet numbered or sorted, and their findings not yet located.
std::vector<Difficulty> read_stepmania(const Source& source);

}  // namespace sengoku::editors
