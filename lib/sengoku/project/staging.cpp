#include "sengoku/project/staging.hpp"

#include "sengoku/checks/validate.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/tie.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {

Error no_tempo(const Chart& chart, const GameFile& game, const Source& source) {
  if (chart.stage.empty()) {
    return {source, 0, "the chart has neither a stage nor a bpm",
            R"(add "stage", or "bpm" for a chart that stands alone)"};
  }
  const Finding unknown = no_such_stage(game, chart.stage);
  return {source, chart.positions.stage, unknown.message, unknown.help};
}

std::string track_of(const Stage& stage, const GameFile& game, const std::string& chart_file) {
  return stage.track.empty() ? "" : beside(stage.id.empty() ? chart_file : game.source.name, stage.track);
}

Seconds put_on_stage(Chart& chart, const GameFile& game, const std::string& stage, const std::string& file) {
  if (stage.empty()) return 0;
  const Stage* found = find_stage(game.stages, stage);
  if (found != nullptr && is_editor_file(file)) return tie_to_stage(chart, *found, file);
  chart.stage = stage;
  return 0;
}

std::optional<Stage> stage_of(const Chart& chart, const Game& game) {
  if (const Stage* stage = find_stage(game.stages, chart.stage)) return *stage;
  if (!chart.stage.empty() || !chart.bpm) return std::nullopt;
  return Stage{.grid = {.bpm = *chart.bpm, .offset = chart.offset.value_or(0)},
               .track = chart.track,
               .position = chart.positions.track};
}

}  // namespace sengoku
