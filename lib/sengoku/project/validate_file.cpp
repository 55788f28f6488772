#include "sengoku/project/validate_file.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/checks/validate.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/staging.hpp"

namespace sengoku {
namespace {

class FileValidation {
public:
  FileValidation(Workspace& workspace, const Source& source, const std::shared_ptr<const GameFile>& game,
                 const ValidateRequest& request)
      : workspace_(workspace), source_(source), game_(game), request_(request), locator_(source) {}

  ChartReport of(Chart chart, std::span<const Finding> remarks = {}) {
    put_on_stage(chart, *game_, request_.options.stage, source_.name);
    const std::optional<Stage> stage = stage_of(chart, *game_);
    // A chart with no tempo is a finding if it could have named a stage, and its beats can still be checked.
    if (!stage && chart.stage.empty() && game_->stages.empty()) throw no_tempo(chart, *game_, source_);
    const Stage stand_in{.grid = {.bpm = chart.bpm.value_or(Grid().bpm), .offset = chart.offset.value_or(0)}};
    const bool timed = stage || chart.bpm;
    if (timed) require_playable(chart, stage.value_or(stand_in).grid, source_);

    const auto song = std::make_shared<const Song>(std::move(chart), stage.value_or(stand_in), *game_);
    ChartReport report{.file = source_.name, .game = game_, .song = song};
    if (timed) report.bound = pool_bound(song->notes, song->settings);
    const std::string track_error = measure(report);
    report.findings = validate({.game = *game_,
                                .song = *song,
                                .chart_text = locator_,
                                .bound = report.bound ? &*report.bound : nullptr,
                                .track = report.track.get(),
                                .track_error = track_error,
                                .remarks = remarks});
    return report;
  }

  ChartReport of(Difficulty difficulty) {
    ChartReport report{.file = source_.name, .refusal = difficulty.refusal};
    if (!report.refusal) {
      const auto failure =
          failure_of(source_.name, [&] { report = of(std::move(difficulty.chart), difficulty.remarks); });
      report.refusal = failure;
    }
    report.difficulty = difficulty.name;
    report.difficulty_number = difficulty.number;
    return report;
  }

private:
  /// Returns why the track cannot be read, if so.
  std::string measure(ChartReport& report) {
    const Stage& stage = report.song->stage;
    const std::string track = track_of(stage, *game_, source_.name);
    if (track.empty()) return {};
    report.audio = AudioCheck::skipped;
    if (!request_.audio) return {};
    const auto failure = failure_of(track, [&] { report.track = workspace_.track(track, stage.grid.bpm); });
    report.audio = failure ? AudioCheck::unreadable : AudioCheck::measured;
    return failure ? failure->message : "";
  }

  Workspace& workspace_;
  const Source& source_;
  const std::shared_ptr<const GameFile>& game_;
  const ValidateRequest& request_;
  Locator locator_;
};

}  // namespace

std::vector<ChartReport> validate_file(Workspace& workspace, const std::string& file,
                                       const ValidateRequest& request) {
  const Source source = workspace.disk().read(file);
  return validate_source(workspace, source, workspace.games().in(folder_of(file)), request);
}

std::vector<ChartReport> validate_source(Workspace& workspace, const Source& source,
                                         const std::shared_ptr<const GameFile>& game,
                                         const ValidateRequest& request) {
  FileValidation validation(workspace, source, game, request);
  std::vector<ChartReport> reports;
  if (!is_editor_file(source.name)) {
    reports.push_back(validation.of(parse_chart(source)));
    return reports;
  }
  std::vector<Difficulty> all = parse_editor_file(source);
  if (!request.options.difficulty.empty())
    all = {choose_difficulty(all, source.name, request.options.difficulty)};
  for (Difficulty& difficulty : all) reports.push_back(validation.of(std::move(difficulty)));
  return reports;
}

std::string Witnesses::write_for(const ChartReport& report) {
  if (!report.bound || !report.bound->starves(report.song->settings.highway)) return {};
  Log log = witness(report.song->notes, report.song->settings, *report.bound);
  log.chart = seen_from(folder_, report.file);
  log.stage = stage_;
  if (report.difficulty_number > 0) log.difficulty = std::to_string(report.difficulty_number);

  // Never the name of a chart's own log, which may be in the same folder.
  const std::string stem =
      std::filesystem::path(without_endings(report.file)).filename().string() + "-witness";
  std::string name = stem;
  for (std::size_t number = names_.size() + 1; !names_.insert(name).second; ++number)
    name = fmt::format("{}-{}", stem, number);
  std::string file = std::filesystem::path(folder_) / (name + ".replay.json");
  workspace_.disk().write(Output::witness, file,
                          log_json(log, "Generated: the play that wants the most note bodies"));
  return file;
}

}  // namespace sengoku
