#include "sengoku/project/test_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <iterator>

#include "sengoku/base/names.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/plays/doubts.hpp"
#include "sengoku/plays/heard.hpp"
#include "sengoku/project/game_play.hpp"
#include "sengoku/project/golden_file.hpp"
#include "sengoku/project/replay_file.hpp"
#include "sengoku/regress/against_game.hpp"
#include "sengoku/regress/game_clock.hpp"
#include "sengoku/regress/sweeps.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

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

/// Sweeps stall, snap and stop early on purpose.
bool is_sweep(const std::string& log) {
  const fs::path folder = fs::absolute(folder_of(log) + "/").lexically_normal().parent_path();
  return is_for_generated_plays(folder.filename().string()) || folder.parent_path().filename() == "sweeps";
}

/// For a log that was listed by another path than its golden was.
bool has_log_beside(const std::string& golden) {
  const std::string stem = golden.substr(0, golden.size() - std::string_view(".expected.json").size());
  return std::ranges::any_of(std::array{".replay.json", ".replay.csv", ".replay.tsv", ".csv", ".tsv"},
                             [&](const char* ending) {
                               std::error_code broken;
                               return fs::is_regular_file(stem + ending, broken);
                             });
}

PlayOptions seen_from_here(PlayOptions options, const std::string& log) {
  if (!options.chart.empty()) options.chart = beside(log, options.chart);
  return options;
}

}  // namespace

class Suite::LogTest {
public:
  LogTest(Suite& suite, TestReport& report)
      : suite_(suite),
        request_(suite.request_),
        report_(report),
        golden_(suite.workspace_.disk(), report.file, request_.options, request_.update),
        options_(seen_from_here(golden_.options(), report.file)),
        loaded_(suite.workspace_.log(report.file, options_)),
        log_(loaded_.log),
        song_(*loaded_.song),
        game_(*song_.game) {}

  void run() {
    report_.remembered = flags_text(golden_.remembered());
    const std::shared_ptr<const Driver> driver = suite_.workspace_.games().driver(game_);
    if (driver) {
      report_.driver = driver->file();
      report_.model_only = why_model_only(game_, song_.stage);
      if (request_.mutation != nullptr) return;
      const std::scoped_lock lock(suite_.mutex_);
      suite_.played_[game_name()] |= report_.ran_the_game();
    }
    report_.ran_the_game() ? run_on_game(*driver) : run_on_model();
    std::ranges::set_difference(layers, game_.compared, std::back_inserter(report_.left_out));
  }

private:
  void run_on_game(const Driver& driver) {
    const GamePlay play = play_in_game(driver, song_, log_, options_, report_.file);
    const GameClock clock = game_clock_of(play);
    Scene scene{.song = song_, .lag = calibrated(song_.settings, *play.log.calibration).rules.lag()};
    if (!request_.update) scene.heard = [&] { return heard_inputs(play.log.inputs, play.log.frames); };
    const Candidate candidate{
        .song = song_,
        .text = game_golden_json(song_, play.record(), clock, golden_.options()),
        .against = [&](const Golden& golden) { return against_golden(golden, play.record(), clock, scene); },
        .judged_any = std::ranges::any_of(*play.record().judgements, &NoteRecord::judged)};
    // Twice more, since a table of few keys often comes in the same order by chance.
    for (int again = 0; request_.update && again < 2; ++again)
      require_the_same_again(driver, {.result = play.record(), .game = clock});
    settle(candidate);
    if (report_.change != GoldenChange::none && !golden_.was_the_games() && !options_.calibration_ms)
      check_driver(play);
    if (!is_sweep(report_.file)) {
      const PlayReport replayed = report_on(loaded_, {.options = options_}, &play);
      warn_of(replayed.warnings, replayed.result);
    }
    if (holds_model_to(play.log)) add(against_game(play, song_, game_));
  }

  void run_on_model() {
    const Settings& settings = song_.settings;
    const Result result = replay(settings, song_.notes, log_, options_);
    const auto settings_text = suite_.settings_texts_.get(game_.source.name + '\0' + song_.stage.id,
                                                          [&] { return golden_settings_json(settings); });
    const auto against = [&](const Golden& golden) {
      Scene scene{.song = song_,
                  .rules = &settings.rules,
                  .lag = calibrated(settings, calibration_of(settings, log_, options_)).rules.lag()};
      if (!request_.update) scene.heard = [&] { return heard_inputs(settings, song_.notes, log_, options_); };
      return against_golden(golden, record_of(song_.chart.notes, result, settings.rules), {}, scene);
    };
    settle({.song = song_,
            .text = golden_json(song_, settings.rules, result, golden_.options(), *settings_text),
            .against = against,
            .judged_any = result.duel.judged() > 0});
    if (request_.mutation != nullptr && report_.passed())
      request_.mutation->try_on(game_name(), log_, song_, options_, result);
    if (const std::vector<std::string> doubts = doubts_about(result, loaded_);
        !doubts.empty() && !is_sweep(report_.file))
      warn_of(doubts, result);
    check_recorded_settings();
    if (holds_model_to(log_)) add(against_game(log_, song_, game_, options_));
  }

  void settle(const Candidate& play) {
    if (request_.update) return golden_.update(play, report_);
    golden_.check(play, report_);
  }

  void require_the_same_again(const Driver& driver, const Golden& first) const {
    const GamePlay again = play_in_game(driver, song_, log_, options_, report_.file);
    const GoldenVerdict verdict =
        against_golden(first, again.record(), game_clock_of(again), {.song = song_});
    if (!verdict.failure) return;
    throw Error(report_.file,
                "the game gave two results in two runs of this duel, so no golden can hold it: " +
                    verdict.failure->message,
                "the likely cause is the order of `pairs`, or the wall clock; sort the keys, and take the "
                "time from the frame");
  }

  void check_driver(const GamePlay& play) {
    std::optional<Finding> finding = against_recording(play, log_, song_);
    if (!finding) return;
    finding->check = "driver";
    finding->message =
        "the driver does not reproduce this log's own record (log -> driver): " + finding->message;
    finding->help =
        "unless the game has changed since it was recorded, the driver does not run it as the engine does";
    finding->place = Locator(loaded_.source).at(finding->position);
    warn(std::move(*finding));
  }

  void check_recorded_settings() {
    if (log_.settings.empty()) return;
    const std::vector<std::string> changes =
        changes_between(assigned(song_.settings, log_.settings), song_.settings);
    if (changes.empty()) return;
    warn({.check = "recorded-settings",
          .message = fmt::format("the game had other settings than {} has (game -> here): {}",
                                 game_.source.name.empty() ? "sengoku" : game_.source.name, listed(changes)),
          .help = "if the game has changed since, the log is still good evidence; if not, copy its values "
                  "into sengoku.json",
          .place = {.file = report_.file}});
  }

  bool holds_model_to(const Log& recorded) {
    const std::vector<Layer> stated = layers_in(recorded);
    return report_.against_game = std::ranges::find_first_of(stated, game_.compared) != stated.end();
  }

  void add(std::optional<GameDifference> difference) {
    if (!difference) return;
    report_.differs = difference->layer;
    Finding& finding = report_.findings.emplace_back(std::move(difference->finding));
    finding.place =
        report_.ran_the_game() ? Place{.file = report_.file} : Locator(loaded_.source).at(finding.position);
  }

  /// A mishap never fails, since nobody can mend it and its golden holds as well as any.
  void warn_of(const std::vector<std::string>& doubts, const Result& result) {
    const std::vector<std::string> mishaps = mishaps_in(result, log_, song_, song_.settings);
    for (const std::string& doubt : doubts) {
      warn({.check = "doubtful", .message = doubt, .place = {.file = report_.file}});
      if (std::ranges::count(mishaps, doubt) > 0) report_.findings.back().severity = Severity::warning;
    }
  }

  /// One name for the game's file, by whatever path the log's chart led to it.
  std::string game_name() const {
    const std::string& file = game_.source.name;
    return *suite_.game_names_.get(file, [&] {
      if (file.empty()) return file;
      const fs::path real = fs::weakly_canonical(fs::absolute(file));
      const std::string from_here = real.lexically_proximate(fs::current_path()).string();
      return from_here.starts_with("../../") ? real.string() : from_here;
    });
  }

  void warn(Finding finding) {
    finding.severity = request_.strict ? Severity::error : Severity::warning;
    report_.findings.push_back(std::move(finding));
  }

  Suite& suite_;
  const TestRequest& request_;
  TestReport& report_;
  GoldenFile golden_;
  PlayOptions options_;
  LoadedLog loaded_;
  const Log& log_;
  const LoadedSong& song_;
  const GameFile& game_;
};

Suite::Suite(Workspace& workspace, std::span<const std::string> paths, TestRequest request)
    : workspace_(workspace), request_(std::move(request)) {
  if (std::ranges::count(paths, "-") > 0)
    throw Error("", "test cannot read standard input, which has no place for a golden",
                "save the log as a file");
  const Listing listing(paths);
  const FileKind kind{.name = log_files.name, .matches = is_in_suite, .near_miss = almost_a_log};
  std::map<std::string, std::string> owners;
  for (Found& log : listing.find(kind)) {
    const auto [owner, is_first] = owners.emplace(golden_of(log.path), log.path);
    if (const std::string other = is_first ? rightful_log(log.path) : owner->second;
        !other.empty() && !log.failure) {
      log.failure =
          Error(log.path, "this log would share its golden with " + other, "rename one of them").finding();
    }
    logs_.push_back(std::move(log));
  }
  if (request_.update && request_.options != PlayOptions{} && logs_.size() > 1) {
    throw Error("",
                fmt::format("{} belongs to one log, and --update would bind all {} goldens to it for good",
                            flags_text(request_.options), logs_.size()),
                "update the log that needs it by itself; its golden then remembers it");
  }
  passed_over_ = listing.passed_over(kind);
  for (const std::string& golden : listing.in_folders(golden_files)) {
    if (!owners.contains(golden) && !has_log_beside(golden)) orphans_.push_back(golden);
  }
}

TestReport Suite::test(const Found& log) {
  TestReport report{.file = log.path};
  const std::optional<Finding> failure =
      log.failure ? log.failure : failure_of(log.path, [&] { LogTest(*this, report).run(); });
  return failure ? TestReport{.file = log.path, .unreadable = true, .findings = {*failure}} : report;
}

std::vector<TestReport> Suite::untested() const {
  std::vector<TestReport> reports;
  const auto add = [&](const std::string& file, Finding finding) {
    finding.place.file = file;
    reports.push_back({.file = file, .of_a_log = false, .findings = {std::move(finding)}});
  };
  for (const std::string& golden : orphans_) {
    add(golden, {.check = "no-log",
                 .message = "this golden has no log, so it tests nothing",
                 .help = "bring its log back, or delete it"});
  }
  for (const auto& [game, played] : played_) {
    if (played) continue;
    add(game,
        {.check = "game-not-run",
         .message = "the game played none of these logs, so its Lua was not tested",
         .help = "give a log's chart one of the game's stages, or run `sengoku learn` to write such logs"});
  }
  return reports;
}

}  // namespace sengoku
