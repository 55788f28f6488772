#include "sengoku/project/test_file.hpp"

#include <fmt/core.h>

#include <map>

#include "sengoku/base/names.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/output.hpp"
#include "sengoku/regress/against_game.hpp"
#include "sengoku/regress/compare.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

std::string golden_of(const std::string& log) { return without_endings(log) + ".expected.json"; }

/// Another log beside this one that its golden belongs to; empty if there is none.
std::string rightful_log(const std::string& log) {
  for (const char* ending : {".replay.json", ".replay.csv", ".replay.tsv"}) {
    if (has_ending(log, ending)) break;
    if (std::string other = without_endings(log) + ending; name_exists(other)) return other;
  }
  return {};
}

/// A plain .csv shows that it is a log by having a golden of its own.
bool is_in_suite(std::string_view name) {
  const std::string file(name);
  return is_log_file(name) ||
         (is_csv_file(name) && name_exists(golden_of(file)) && rightful_log(file).empty());
}

/// A log's golden, which may not exist yet.
class GoldenFile {
public:
  GoldenFile(Workspace& workspace, const std::string& log) : path_(golden_of(log)) {
    if (!name_exists(path_)) return;
    source_ = workspace.disk().read(path_);
    remembered_ = parse_golden_options(*source_);
  }

  /// The options that are given, over those that it remembers. The chart is relative to the golden.
  PlayOptions options(const PlayOptions& given) const {
    PlayOptions options = remembered_;
    if (!given.chart.empty()) options.chart = seen_from(folder_of(path_), given.chart);
    if (!given.stage.empty()) options.stage = given.stage;
    if (!given.difficulty.empty()) options.difficulty = given.difficulty;
    if (given.fps) options.fps = given.fps;
    if (given.latency_ms) options.latency_ms = given.latency_ms;
    if (given.calibration_ms) options.calibration_ms = given.calibration_ms;
    return options;
  }

  bool is_overridden_by(const PlayOptions& options) const { return source_ && options != remembered_; }

  /// `text` is the golden that this play would make.
  std::optional<Finding> check(const std::string& text, const Played& played,
                               const Settings& settings) const {
    if (!source_) {
      return Finding{.check = "no-golden",
                     .message = "this golden is missing",
                     .help = "run again with --update to make it, then review and commit it",
                     .place = {.file = path_}};
    }
    if (text == source_->text) return std::nullopt;
    std::optional<Finding> failure = against_golden(parse_golden(*source_), played, settings);
    if (failure) {
      failure->check = "golden";
      failure->place = Locator(*source_).at(failure->position);
    }
    return failure;
  }

  void update(const std::string& text, const Played& played, const Settings& settings,
              const PlayOptions& options, TestReport& report) const {
    try {
      if (const std::optional<Finding> failure = check(text, played, settings)) {
        if (source_) report.changes = failure->details;
        if (source_) report.changes.insert(report.changes.begin(), failure->message);
      } else if (is_overridden_by(options)) {
        report.changes.emplace_back("the options that it remembers");
      } else {
        return;
      }
    } catch (const NewerFormat&) {
      throw;
    } catch (const Error& damage) {
      report.changes.push_back("it could not be read: " + damage.finding().message);
    }
    write_file(path_, text);
    report.change = source_ ? GoldenChange::updated : GoldenChange::created;
  }

private:
  std::string path_;
  std::optional<Source> source_;
  PlayOptions remembered_;
};

void compare_with_game(const LoadedLog& loaded, const PlayOptions& options, Severity warning,
                       TestReport& report) {
  const GameFile& game = *loaded.song->game;
  const std::vector<std::string> changes =
      loaded.log.settings.empty()
          ? std::vector<std::string>()
          : changes_between(assigned(game.settings, loaded.log.settings), game.settings);
  if (!changes.empty()) {
    report.findings.push_back(
        {.check = "recorded-settings",
         .severity = warning,
         .message = fmt::format("the game had other settings than {} has (game -> here): {}",
                                game.source.name.empty() ? "sengoku" : game.source.name, listed(changes)),
         .help = "if the game has changed since, the log is still good evidence; if not, copy its values "
                 "into sengoku.json",
         .place = {.file = report.file}});
  }
  report.against_game = carries_game_record(loaded.log);
  if (!report.against_game) return;
  if (std::optional<GameDifference> difference = against_game(loaded.log, *loaded.song, game, options)) {
    report.differs = difference->layer;
    difference->finding.place = Locator(loaded.source).at(difference->finding.position);
    report.findings.push_back(std::move(difference->finding));
  }
}

}  // namespace

Suite::Suite(Workspace& workspace, std::span<const std::string> paths, TestRequest request)
    : workspace_(workspace), request_(std::move(request)) {
  std::map<std::string, std::string> owners;
  for (Found& log : find_files(paths, {.name = log_files.name, .matches = is_in_suite})) {
    const auto [owner, is_first] = owners.emplace(golden_of(log.path), log.path);
    if (!is_first && owner->second == log.path) continue;
    if (const std::string other = is_first ? rightful_log(log.path) : owner->second;
        !other.empty() && !log.failure) {
      log.failure =
          Error(log.path, "this log would share its golden with " + other, "rename one of them").finding();
    }
    logs_.push_back(std::move(log));
  }
  for (const std::string& path : paths) {
    for (const Found& golden : files_below(path, {.matches = is_golden_file})) {
      if (golden.path != path && !golden.failure && !owners.contains(golden.path))
        orphans_.push_back(golden.path);
    }
  }
}

TestReport Suite::test(const Found& log) {
  TestReport report{.file = log.path};
  const std::optional<Finding> failure =
      log.failure ? log.failure : failure_of(log.path, [&] { run(report); });
  return failure ? TestReport{.file = log.path, .unreadable = true, .findings = {*failure}} : report;
}

void Suite::run(TestReport& report) {
  const GoldenFile golden(workspace_, report.file);
  const PlayOptions remembered = golden.options(request_.options);
  PlayOptions options = remembered;
  if (!options.chart.empty()) options.chart = beside(report.file, options.chart);

  const LoadedLog loaded = workspace_.log(report.file, options);
  const LoadedSong& song = *loaded.song;
  const Settings& settings = loaded.settings();
  const Result result = replay(settings, song.notes, loaded.log, options);
  const Played played{song, settings.rules, result, loaded.log.inputs};
  const auto settings_text =
      settings_texts_.get(song.game->source.name, [&] { return golden_settings_json(settings); });
  const std::string text = golden_json(song, settings.rules, result, remembered, *settings_text);
  if (request_.update) {
    golden.update(text, played, settings, remembered, report);
  } else if (std::optional<Finding> failure = golden.check(text, played, settings)) {
    if (golden.is_overridden_by(remembered))
      failure->note = "this run's flags are not the ones that the golden was made with";
    report.findings.push_back(std::move(*failure));
  }
  if (request_.mutation != nullptr && report.passed())
    request_.mutation->try_on(loaded.log, song, settings, options, result);
  compare_with_game(loaded, options, warning(), report);
  std::set_difference(layers.begin(), layers.end(), song.game->compared.begin(), song.game->compared.end(),
                      std::back_inserter(report.left_out));
}

std::vector<TestReport> Suite::orphans() const {
  std::vector<TestReport> reports;
  for (const std::string& golden : orphans_) {
    const Finding finding{.check = "no-log",
                          .severity = warning(),
                          .message = "this golden has no log, so it tests nothing",
                          .help = "bring its log back, or delete it",
                          .place = {.file = golden}};
    reports.push_back({.file = golden, .orphan = true, .findings = {finding}});
  }
  return reports;
}

}  // namespace sengoku
