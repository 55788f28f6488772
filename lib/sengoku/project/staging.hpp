// Which stage, and which track, a chart's file is played on.
#pragma once

#include <optional>
#include <string>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/game.hpp"

namespace sengoku {

/// Gives a chart the stage that was asked for, and returns what is left over. An editor's chart is moved onto
/// the stage's beats.
Seconds put_on_stage(Chart& chart, const GameFile& game, const std::string& stage, const std::string& file);

/// The chart's stage, or one of its own. Nothing if it has no tempo by either.
std::optional<Stage> stage_of(const Chart& chart, const Game& game);

/// Why `stage_of` gave nothing.
Error no_tempo(const Chart& chart, const GameFile& game, const Source& source);

/// The path of a stage's track; empty if it has none.
std::string track_of(const Stage& stage, const GameFile& game, const std::string& chart_file);

}  // namespace sengoku
