// What makes a replay's figures doubtful.
#pragma once

#include <string>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

std::vector<std::string> doubts_about(const Result& result, const Log& log, const Song& song,
                                      const Settings& settings);

/// Those of the doubts that the machine caused, such as a snap. A sound recording may have them.
std::vector<std::string> mishaps_in(const Result& result, const Log& log, const Song& song,
                                    const Settings& settings);

}  // namespace sengoku
