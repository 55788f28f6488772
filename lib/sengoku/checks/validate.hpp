// Runs the validation rules on one chart.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/checks/chart_report.hpp"

namespace sengoku {

struct Subject {
  const GameFile& game;
  const Song& song;
  Locator& chart_text;
  const PoolBound* bound = nullptr;   ///< Null for a chart with no tempo, whose song is on a made-up grid.
  const TrackFacts* track = nullptr;  ///< Null unless it was measured.
  std::string track_error;            ///< Why it could not be.
  std::span<const Finding> remarks;   ///< An importer's.
};

/// Those about the game file first, then the chart's in file order. Throws `Error` if the game or the chart
/// names a rule that does not exist.
std::vector<Finding> validate(const Subject& subject);

/// Says that the game has no stage with this id.
Finding no_such_stage(const GameFile& game, std::string_view id);

}  // namespace sengoku
