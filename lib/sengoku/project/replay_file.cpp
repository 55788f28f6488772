#include "sengoku/project/replay_file.hpp"

#include "sengoku/plays/calibrate.hpp"
#include "sengoku/plays/doubts.hpp"
#include "sengoku/sim/replay.hpp"
#include "sengoku/sim/watch.hpp"

namespace sengoku {
namespace {

void run_watched(const LoadedLog& loaded, const ReplayRequest& request, PlayReport& report) {
  Replay replay(loaded.settings(), loaded.song->notes, loaded.log, request.options);
  std::optional<Tracer> tracer;
  std::optional<TimelineMaker> timeline;
  if (request.trace) tracer.emplace(replay.play());
  if (request.timeline) timeline.emplace(replay.play(), *loaded.song);
  report.result = replay.run([&](const Frame& frame) {
    if (tracer) tracer->after(frame);
    if (timeline) timeline->after(frame);
  });
  if (tracer) report.trace = tracer->take();
  if (timeline) report.timeline = timeline->take();
}

}  // namespace

PlayReport replay_file(Workspace& workspace, const std::string& file, const ReplayRequest& request) {
  const PlayOptions& options = request.options;
  const LoadedLog loaded = workspace.log(file, options);
  const Settings& settings = loaded.settings();
  PlayReport report{.file = file,
                    .chart_file = loaded.song->file,
                    .game = loaded.song->game,
                    .song = loaded.song,
                    .source = !loaded.log.frames.empty() ? FrameSource::recorded
                              : options.fps              ? FrameSource::simulated
                                                         : FrameSource::stamped,
                    .fps = options.fps ? frame_rate(*options.fps, settings.clock) : 0,
                    .calibration = calibration_of(settings, loaded.log, options)};
  if (request.trace || request.timeline) {
    run_watched(loaded, request, report);
  } else {
    report.result = replay(settings, loaded.song->notes, loaded.log, options);
  }
  report.warnings = doubts_about(report.result, loaded.log, *loaded.song, settings);
  for (const Finding& remark : loaded.song->remarks)
    report.warnings.push_back("reading the chart " + remark.message);
  report.failed_gates = request.gates.failed_by(report.result, settings.rules);
  return report;
}

LogEstimate calibrate_file(Workspace& workspace, const std::string& file, const PlayOptions& options) {
  const LoadedLog loaded = workspace.log(file, options);
  LogEstimate estimate = estimate_calibration(loaded.log, loaded.song->notes, loaded.settings(), options);
  estimate.file = file;
  return estimate;
}

}  // namespace sengoku
