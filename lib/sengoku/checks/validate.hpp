// Runs the checks on one chart.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/checks/chart_report.hpp"

namespace sengoku {

class RealGame;

struct Subject {
  const GameFile& game;
  const Song& song;
  Locator& chart_text;
  ChartKind kind = ChartKind::file;
  const PoolBound* bound = nullptr;   ///< Null for a chart with no tempo, whose song is on a made-up grid.
  const TrackFacts* track = nullptr;  ///< Null unless it was measured.
  std::string track_error;            ///< Why it could not be.
  std::span<const Finding> remarks;   ///< An importer's.
  Seconds left_over = 0;              ///< From tying an editor's chart to its stage.
  std::optional<Finding> stale;       ///< How an imported chart has fallen behind its source.
  const RealGame* real = nullptr;     ///< Null unless a driver can play this stage.
  bool every_finding = false;         ///< None is folded into another.
};

/// Throws `Error` if the game or the chart names a check that does not exist.
Checked validate(const Subject& subject);

/// Says that the game has no stage with this id.
Finding no_such_stage(const GameFile& game, std::string_view id);

}  // namespace sengoku
