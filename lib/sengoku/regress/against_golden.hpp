// A play against its golden.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/regress/explain.hpp"
#include "sengoku/regress/golden.hpp"

namespace sengoku {

struct GoldenVerdict {
  std::optional<Finding> failure;
  std::vector<std::string> could_hold;  ///< The figures that it lacks because a later release added them.
};

/// What of the settings and the chart has changed since the golden was made, in words.
std::string what_changed(const Golden& golden, const Song& song);

/// `clock` is the game's, and empty if the model played.
GoldenVerdict against_golden(const Golden& golden, Record record, const std::optional<GameClock>& clock,
                             const Scene& scene);

}  // namespace sengoku
