// A difference, told in the terms of the song.
#pragma once

#include <functional>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/regress/compare.hpp"

namespace sengoku {

/// The play that gave the second of two records.
struct Scene {
  const Song& song;
  const Rules* rules = nullptr;  ///< The model's, to measure a press against. Null if the game judged.
  Seconds lag = 0;               ///< Of the judging behind song time.
  std::function<std::vector<Input>()> heard;  ///< `heard_inputs`. Without it, no press or timeline is shown.
};

/// The first note with its press or release and a timeline of its lane, how many follow, then the totals.
Finding explain(const Difference& difference, const Scene& scene);

}  // namespace sengoku
