#include "sengoku/project/game_play.hpp"

#include <algorithm>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// A game may wait this long after its stage before it gives the outcome.
constexpr Seconds longest_outro = 10;

}  // namespace

bool game_can_play(const Game& game, const Stage& stage) {
  const bool lists_stages = std::ranges::any_of(game.stages, &Stage::from_game);
  return !game.lua.driver.empty() && !stage.id.empty() && (stage.from_game || !lists_stages);
}

std::string why_model_only(const Game& game, const Stage& stage) {
  if (game.lua.driver.empty() || game_can_play(game, stage)) return {};
  return stage.id.empty() ? "its chart names no stage" : "the game has no stage " + in_quotes(stage.id);
}

GamePlay play_in_game(const Driver& driver, const Song& song, const Log& log, const PlayOptions& options,
                      const std::string& name) {
  Log played{.calibration = calibration_of(song.settings, log, options),
             .begins_at = log.begins_at,
             .frames = log.frames,
             .inputs = log.inputs};
  if (played.frames.empty()) {
    for (Input& input : played.inputs) input.time += from_ms(options.latency_ms.value_or(0));
    FrameRecipe recipe{.clock = song.settings.clock,
                       .lead_in = driver.lead_in(song.stage.id),
                       .until = song.extent().until + longest_outro};
    if (options.fps) recipe.fps = frame_rate(*options.fps, recipe.clock);
    MadeUpDuel made = make_up_frames(recipe, played.inputs);
    played.begins_at = made.begins_at;
    played.frames = std::move(made.frames);
  }
  GameRun run = driver.play({.stage = song.stage.id,
                             .notes = song.chart.notes,
                             .calibration = *played.calibration,
                             .begins_at = played.begins_at,
                             .frames = played.frames,
                             .inputs = played.inputs,
                             .name = name});
  return game_play(std::move(played), std::move(run.record), run.song_times, run.ended);
}

}  // namespace sengoku
