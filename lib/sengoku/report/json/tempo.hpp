// `tempo`'s results as JSON.
#pragma once

#include "sengoku/audio/track.hpp"

namespace sengoku {

std::string tempo_json(const TrackFacts& facts, const TempoVerdict& verdict, const StageNames& names);

}  // namespace sengoku
