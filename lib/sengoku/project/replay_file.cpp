#include "sengoku/project/replay_file.hpp"

#include <algorithm>
#include <optional>

#include "sengoku/base/names.hpp"
#include "sengoku/plays/calibrate.hpp"
#include "sengoku/plays/doubts.hpp"
#include "sengoku/plays/testimony.hpp"
#include "sengoku/project/game_play.hpp"
#include "sengoku/sim/replay.hpp"
#include "sengoku/sim/watch.hpp"

namespace sengoku {
namespace {

void run_model(const Log& log, const PlayOptions& options, const ReplayRequest& request, PlayReport& report) {
  const Song& song = *report.song;
  Replay replay(song.settings, song.notes, log, options);
  if (!request.trace && !request.timeline) {
    report.result = replay.run();
    return;
  }
  std::optional<Tracer> tracer;
  std::optional<TimelineMaker> timeline;
  if (request.trace) tracer.emplace(replay.play());
  if (request.timeline) timeline.emplace(replay.play(), song);
  report.result = replay.run([&](const Frame& frame) {
    if (tracer) tracer->after(frame);
    if (timeline) timeline->after(frame);
  });
  if (tracer) report.trace = tracer->take();
  if (timeline) report.timeline = timeline->take();
}

/// Returns how many of its judgements fit no note.
std::size_t let_the_game_decide(const GamePlay& play, PlayReport& report) {
  if (Rules rules = with_game_windows(report.rules(), play.record());
      rules.windows.size() > report.rules().windows.size()) {
    const auto song = std::make_shared<Song>(*report.song);
    song->settings.rules = std::move(rules);
    report.song = song;
  }
  GameResult decided = game_result(play, *report.song, report.rules(), std::move(report.result));
  report.result = std::move(decided.result);
  report.from_model = std::move(decided.from_model);
  if (!report.trace.empty()) report.from_model.emplace_back("trace");
  report.figures = play.record().figures;
  return decided.unmatched;
}

}  // namespace

std::vector<std::string> doubts_about(const Result& result, const LoadedLog& loaded) {
  std::vector<std::string> doubts = doubts_about(result, loaded.log, *loaded.song, loaded.settings());
  for (const Finding& remark : loaded.song->remarks) doubts.push_back("reading the chart " + remark.message);
  return doubts;
}

PlayReport report_on(const LoadedLog& loaded, const ReplayRequest& request, const GamePlay* play) {
  const PlayOptions& options = request.options;
  const Settings& settings = loaded.settings();
  PlayReport report{.file = loaded.source.name,
                    .chart_file = loaded.song->file,
                    .game = loaded.song->game,
                    .song = loaded.song,
                    .source = !loaded.log.frames.empty() ? FrameSource::recorded
                              : options.fps              ? FrameSource::simulated
                                                         : FrameSource::stamped,
                    .fps = options.fps ? frame_rate(*options.fps, settings.clock) : 0,
                    .calibration = calibration_of(settings, loaded.log, options)};
  run_model(play != nullptr ? play->log : loaded.log, play != nullptr ? PlayOptions() : options, request,
            report);
  const std::size_t unmatched = play != nullptr ? let_the_game_decide(*play, report) : 0;
  report.warnings = doubts_about(report.result, loaded);
  if (unmatched > 0)
    report.warnings.push_back("the game gave " + counted(unmatched, "judgement") +
                              " that no note of the chart accounts for");
  return report;
}

PlayReport replay_file(Workspace& workspace, const std::string& file, const ReplayRequest& request) {
  const LoadedLog loaded = workspace.log(file, request.options);
  const LoadedSong& song = *loaded.song;
  const std::shared_ptr<const Driver> driver = workspace.games().driver(*song.game);
  const std::string model_only =
      driver && request.what_if ? "--set changes only the model" : why_model_only(*song.game, song.stage);
  std::optional<GamePlay> play;
  if (driver && model_only.empty()) play = play_in_game(*driver, song, loaded.log, request.options, file);

  PlayReport report = report_on(loaded, request, play ? &*play : nullptr);
  report.file = file;
  report.model_only = model_only;
  if (play) report.driver = driver->file();
  // The log's own record speaks only of the play as it was.
  const bool as_played =
      !request.what_if && report.calibration == calibration_of(song.settings, loaded.log, {});
  std::vector<Contradiction> contradictions;
  if (loaded.log.observed && as_played)
    contradictions = contradictions_of(*loaded.log.observed, report.result, report.rules());
  std::erase_if(contradictions, [&](const Contradiction& each) {
    return play && std::ranges::count(report.from_model, each.key) == 0;
  });
  if (!contradictions.empty()) report.warnings.push_back(contradiction_warning(contradictions));
  report.failed_gates = request.gates.failed_by(report.result, loaded.log.inputs, contradictions);
  return report;
}

LogEstimate calibrate_file(Workspace& workspace, const std::string& file, const PlayOptions& options) {
  const LoadedLog loaded = workspace.log(file, options);
  LogEstimate estimate = estimate_calibration(loaded.log, loaded.song->notes, loaded.settings(), options);
  estimate.file = file;
  const Game& game = *loaded.song->game;
  estimate.sign_unmeasured =
      !game.lua.driver.empty() && game.source_of(setting("rules.calibrationSign")) == Origin::assumed;
  return estimate;
}

}  // namespace sengoku
