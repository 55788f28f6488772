// One track's tempo as text.
#pragma once

#include <string>

#include "sengoku/audio/track.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

/// Whole lines, each indented by two spaces, to go under the track's name.
std::string tempo_text(const TrackFacts& facts, const TempoVerdict& verdict, const Settings& settings,
                       const StageNames& names);

}  // namespace sengoku
