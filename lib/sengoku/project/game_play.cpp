#include "sengoku/project/game_play.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

/// A game may wait this long after its stage before it gives the outcome.
constexpr Seconds longest_outro = 10;

/// A game may round a note's time, and work its beat out again.
constexpr Beats same_note = 0.02;

}  // namespace

bool game_can_play(const Game& game, const Stage& stage) {
  const bool lists_stages = std::ranges::any_of(game.stages, &Stage::from_game);
  return !game.lua.driver.empty() && !stage.id.empty() && (stage.from_game || !lists_stages);
}

std::string why_model_only(const Game& game, const Stage& stage) {
  if (game.lua.driver.empty() || game_can_play(game, stage)) return {};
  return stage.id.empty() ? "its chart names no stage" : "the game has no stage " + in_quotes(stage.id);
}

GameRun play_these_notes(const Driver& driver, const GameDuel& duel) {
  GameRun run = driver.play(duel);
  PerLane<std::set<Beats>> beats;
  for (const Note& note : duel.notes) beats[note.lane - 1].insert(note.beat);
  for (const NoteRecord& judged : *run.record.judgements) {
    const std::set<Beats>& lane = beats[judged.lane - 1];
    const auto nearest = lane.lower_bound(judged.beat - same_note);
    if (nearest != lane.end() && *nearest <= judged.beat + same_note) continue;
    throw Error(
        {.message = fmt::format("the game judged a note at beat {} in lane {}, which the duel does not have",
                                beat_text(judged.beat), judged.lane),
         .details = {"for " + duel.name},
         .help = "`begin` must make the game play duel.notes in place of its own chart; if it does, the "
                 "game moves or adds notes, or `finish` gives the wrong beat or lane",
         .place = {.file = driver.file()}});
  }
  return run;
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
  GameRun run = play_these_notes(driver, {.stage = song.stage.id,
                                          .notes = song.chart.notes,
                                          .calibration = *played.calibration,
                                          .begins_at = played.begins_at,
                                          .frames = played.frames,
                                          .inputs = played.inputs,
                                          .name = name});
  return game_play(std::move(played), std::move(run.record), run.song_times, run.ended);
}

}  // namespace sengoku
