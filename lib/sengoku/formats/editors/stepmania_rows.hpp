// The measures and rows of a StepMania chart.
#pragma once

#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/editors/slice.hpp"
#include "sengoku/formats/editors/stepmania_timing.hpp"

namespace sengoku::editors {

/// Gives `difficulty` its notes and remarks, or a refusal. Throws `Error` past `room` notes.
void read_rows(Slice measures, const Timing& timing, const Source& source, std::size_t room,
               Difficulty& difficulty);

}  // namespace sengoku::editors
