// `replay`'s results as JSON.
#pragma once

#include "sengoku/plays/play_report.hpp"

namespace sengoku {

std::string play_json(const PlayReport& report, bool with_notes);

}  // namespace sengoku
