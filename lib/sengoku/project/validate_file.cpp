#include "sengoku/project/validate_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "sengoku/checks/mend.hpp"
#include "sengoku/checks/pool_bound.hpp"
#include "sengoku/checks/validate.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/chart_edit.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/origin.hpp"
#include "sengoku/project/staging.hpp"
#include "sengoku/project/validate_game.hpp"

namespace sengoku {
namespace {

std::vector<Splice> splices_of(const Source& source, const Fix& fix) {
  std::vector<NoteEdit> edits;
  edits.reserve(fix.mends.size());
  for (const Mend& each : fix.mends) edits.push_back({each.was, each.now});
  return splices_for(source, edits);
}

class FileValidation {
public:
  FileValidation(Workspace& workspace, const Source& source, ChartKind kind,
                 const std::shared_ptr<const GameFile>& game, const ValidateRequest& request)
      : workspace_(workspace),
        source_(source),
        kind_(kind),
        game_(game),
        request_(request),
        locator_(source) {}

  ChartReport of(Chart chart, std::span<const Finding> remarks = {}) {
    ChartReport report;
    report.file = source_.name;
    report.kind = kind_;
    report.game = game_;
    report.source = source_of(chart, source_.name);
    const std::optional<Staleness> stale = staleness(workspace_.disk(), chart, source_);
    report.source_absent = stale && stale->unknown;
    const Seconds left_over =
        kind_ == ChartKind::game ? 0 : put_on_stage(chart, *game_, request_.options.stage, source_.name);
    place(std::move(chart), report);

    const std::string track_error = measure(report);
    const auto real = real_game(workspace_.games(), *game_, *report.song, "the autoplay of " + source_.name);
    static_cast<Checked&>(report) =
        validate({.game = *game_,
                  .song = *report.song,
                  .chart_text = locator_,
                  .kind = kind_,
                  .bound = report.bound ? &*report.bound : nullptr,
                  .track = report.track.get(),
                  .track_error = track_error,
                  .remarks = remarks,
                  .left_over = left_over,
                  .stale = stale && !stale->unknown ? std::optional(stale->finding) : std::nullopt,
                  .real = real.get(),
                  .every_finding = request_.every_finding});
    if (request_.fixing != Fixing::none) report.fix = fix_for(report);
    return report;
  }

  ChartReport of(Difficulty difficulty) {
    ChartReport report;
    report.file = source_.name;
    report.refusal = difficulty.refusal;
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
  void place(Chart chart, ChartReport& report) const {
    const std::optional<Stage> stage = stage_of(chart, *game_);
    // A chart with no tempo is a finding if it could have named a stage, and its beats can still be checked.
    if (!stage && chart.stage.empty() && game_->stages.empty()) throw no_tempo(chart, *game_, source_);
    const Stage stand_in{.grid = {.bpm = chart.bpm.value_or(Grid().bpm), .offset = chart.offset.value_or(0)}};
    const bool timed = stage || chart.bpm;
    if (timed) require_playable(chart, stage.value_or(stand_in).grid, source_);
    report.song = std::make_shared<const Song>(std::move(chart), stage.value_or(stand_in), *game_);
    if (timed) report.bound = pool_bound(report.song->notes, report.song->settings);
  }

  /// Returns why the track cannot be read, if so.
  std::string measure(ChartReport& report) {
    const Stage& stage = report.song->stage;
    const std::string track = track_of(stage, *game_, source_.name);
    // The game's name for a track may mean something only to its engine.
    if (track.empty() || (stage.track_from_game && !name_exists(track))) return {};
    report.audio = AudioCheck::skipped;
    if (!request_.audio) return {};
    const auto failure = failure_of(track, [&] { report.track = workspace_.track(track, stage.grid.bpm); });
    report.audio = failure ? AudioCheck::unreadable : AudioCheck::measured;
    return failure ? failure->message : "";
  }

  /// Without a tempo, nothing shows where a note would have room.
  Fix fix_for(const ChartReport& report) {
    Fix fix;
    if (!report.bound || std::ranges::none_of(report.findings, is_mendable, &Finding::check)) return fix;
    // A starvation that the game's own pool did not bear out is not worth a note.
    const auto is_certain = [](const Finding& each) {
      return each.check == "pool-starvation" && each.severity == Severity::error;
    };
    Game game = *game_;
    if (std::ranges::none_of(report.findings, is_certain) &&
        std::ranges::count(report.findings, "pool-starvation", &Finding::check) > 0)
      game.levels.push_back(
          {"pool-starvation", Severity::off});  // After any level of the file's, which wins.
    fix.mends = mend(*report.song, game);
    for (Mend& each : fix.mends)
      each.place = kind_ == ChartKind::game ? Place{.file = source_.name} : locator_.at(each.was.position);
    if (kind_ == ChartKind::file && request_.fixing == Fixing::preview && !fix.mends.empty())
      fix.diff = unified_diff(source_, splices_of(source_, fix));
    return fix;
  }

  Workspace& workspace_;
  const Source& source_;
  ChartKind kind_;
  const std::shared_ptr<const GameFile>& game_;
  const ValidateRequest& request_;
  Locator locator_;
};

/// The mended text is validated before it is written, so the report is the proof.
ChartReport fix_in_place(Workspace& workspace, const Source& source, ChartReport before,
                         ValidateRequest request) {
  request.fixing = Fixing::none;
  const Source mended{source.name, spliced(source.text, splices_of(source, *before.fix))};
  ChartReport after = std::move(validate_source(workspace, mended, before.game, request).front());
  workspace.disk().amend(source, mended.text);
  after.fix = Fix{.mends = std::move(before.fix->mends), .made = true};
  return after;
}

}  // namespace

std::vector<ChartReport> validate_file(Workspace& workspace, const std::string& file,
                                       const ValidateRequest& request) {
  const Source source = workspace.disk().read(file);
  std::vector<ChartReport> reports =
      validate_source(workspace, source, workspace.games().in(folder_of(file)), request);
  ChartReport& first = reports.front();
  if (request.fixing == Fixing::in_place && file != standard_stream && first.kind == ChartKind::file &&
      first.fix && !first.fix->mends.empty())
    first = fix_in_place(workspace, source, std::move(first), request);
  return reports;
}

std::vector<ChartReport> validate_source(Workspace& workspace, const Source& source,
                                         const std::shared_ptr<const GameFile>& game,
                                         const ValidateRequest& request) {
  const ChartKind kind = is_editor_file(source.name) ? ChartKind::editor : ChartKind::file;
  FileValidation validation(workspace, source, kind, game, request);
  std::vector<ChartReport> reports;
  if (kind == ChartKind::file) {
    reports.push_back(validation.of(parse_chart(source)));
    return reports;
  }
  std::vector<Difficulty> all = parse_editor_file(source);
  if (!request.options.difficulty.empty())
    all = {choose_difficulty(all, source.name, request.options.difficulty)};
  for (Difficulty& difficulty : all) reports.push_back(validation.of(std::move(difficulty)));
  return reports;
}

std::vector<ChartReport> validate_stage(Workspace& workspace, const std::shared_ptr<const GameFile>& game,
                                        const std::string& stage, const ValidateRequest& request) {
  const std::shared_ptr<const Driver> driver = workspace.games().driver(*game);
  std::optional<std::vector<Note>> notes = driver->chart(stage);
  if (!notes) return {};
  // With no text to point into, a note's position is its number, which keeps the findings in order.
  for (Position number = 0; Note & note : *notes) note.position = number++;
  const Source source{.name = driver->file()};
  return {
      FileValidation(workspace, source, ChartKind::game, game, request)
          .of(Chart{
              .stage = stage, .bpm = find_stage(game->stages, stage)->grid.bpm, .notes = std::move(*notes)})};
}

std::vector<Finding> errors_of(Workspace& workspace, const LoadedSong& song) {
  const Source source = workspace.disk().read(song.file);
  Locator text(source);
  const PoolBound bound = pool_bound(song.notes, song.settings);
  std::vector<Finding> findings =
      validate({.game = *song.game,
                .song = song,
                .chart_text = text,
                .kind = is_editor_file(source.name) ? ChartKind::editor : ChartKind::file,
                .bound = &bound})
          .findings;
  std::erase_if(findings, [](const Finding& each) { return each.severity != Severity::error; });
  return findings;
}

std::string Witnesses::write_for(const ChartReport& report) {
  if (!report.bound || !report.bound->starves(report.song->settings.highway)) return {};
  if (report.kind == ChartKind::game) return {};  // A log needs a chart's file to name.
  Log log =
      witness(report.song->notes, report.song->settings, *report.bound, !report.game->lua.driver.empty());
  log.chart = seen_from(folder_, report.file);
  log.stage = stage_;
  if (report.difficulty_number > 0) log.difficulty = std::to_string(report.difficulty_number);

  // Never the name of a chart's own log, which may be in the same folder.
  const std::string stem =
      std::filesystem::path(without_endings(report.file)).filename().string() + "-witness";
  std::string name = stem;
  for (std::size_t number = names_.size() + 1; !names_.insert(name).second; ++number)
    name = fmt::format("{}-{}", stem, number);
  std::string file = (std::filesystem::path(folder_) / (name + ".replay.json")).string();
  workspace_.disk().write(Output::witness, file,
                          log_json(log, "Generated: the play that wants the most note bodies"));
  return file;
}

}  // namespace sengoku
