#include "sengoku/project/golden_file.hpp"

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {

std::string golden_of(const std::string& log) { return without_endings(log) + ".expected.json"; }

std::string flags_text(const PlayOptions& options) {
  const auto flag = [](const char* name, const std::string& value) {
    return value.empty() ? value : name + value;
  };
  const auto number = [](std::optional<double> value) { return value ? number_text(*value) : std::string(); };
  return joined({flag("--chart ", options.chart), flag("--stage ", options.stage),
                 flag("--difficulty ", options.difficulty),
                 flag("--fps ", options.fps == PlayOptions::game_fps ? "game" : number(options.fps)),
                 flag("--latency-ms ", number(options.latency_ms)),
                 flag("--calibration-ms ", number(options.calibration_ms))},
                " ");
}

GoldenFile::GoldenFile(Disk& disk, const std::string& log, const PlayOptions& given, bool to_update)
    : disk_(disk), path_(golden_of(log)) {
  if (name_exists(path_)) {
    source_ = to_update ? read_file(path_) : disk.read(path_);  // An input is never written over.
    try {
      remembered_ = parse_golden_options(*source_);
    } catch (const NewerFormat&) {
      throw;
    } catch (const Error&) {
      if (!to_update) throw;
      remembered_ = salvage_golden_options(*source_);
    }
  }
  options_ = remembered_;
  if (!given.chart.empty()) options_.chart = seen_from(folder_of(path_), given.chart);
  if (!given.stage.empty()) options_.stage = given.stage;
  if (!given.difficulty.empty()) options_.difficulty = given.difficulty;
  if (given.fps) options_.fps = given.fps;
  if (given.latency_ms) options_.latency_ms = given.latency_ms;
  if (given.calibration_ms) options_.calibration_ms = given.calibration_ms;
}

void GoldenFile::check(const Candidate& play, TestReport& report) const {
  if (!source_) {
    report.findings.push_back({.check = "no-golden",
                               .message = "this golden is missing",
                               .help = "run again with --update to make it, then review and commit it",
                               .place = {.file = path_}});
    return;
  }
  if (play.text == source_->text) return;
  const Golden golden = parse_golden(*source_);
  GoldenVerdict verdict = play.against(golden);
  report.could_hold = std::move(verdict.could_hold);
  if (!verdict.failure) return;
  Finding& failure = report.findings.emplace_back(std::move(*verdict.failure));
  failure.check = "golden";
  failure.place = Locator(*source_).at(failure.position);
  failure.note = options_ != remembered_ ? "this run's flags are not the ones that the golden was made with"
                                         : what_changed(golden, play.song);
}

std::vector<std::string> GoldenFile::changes_by(const Candidate& play) const {
  std::vector<std::string> changes;
  if (play.text == source_->text) return changes;
  try {
    GoldenVerdict verdict = play.against(parse_golden(*source_, GoldenPart::without_settings));
    if (verdict.failure) {
      changes = std::move(verdict.failure->details);
      changes.insert(changes.begin(), verdict.failure->message);
    }
    if (!verdict.could_hold.empty()) changes.push_back("it now holds " + listed(verdict.could_hold));
    if (changes.empty()) parse_golden(*source_);  // One that stays must be whole.
  } catch (const NewerFormat&) {
    throw;
  } catch (const Error& damage) {
    changes.push_back("it could not be read: " + damage.finding().message);
  }
  if (options_ != remembered_) changes.emplace_back("the options that it remembers");
  return changes;
}

void GoldenFile::update(const Candidate& play, TestReport& report) const {
  if (!play.judged_any) {
    throw Error(report.file, "this play judged no note, so its golden would test nothing",
                "check that its chart has notes, and that the recording reaches them");
  }
  if (source_) report.changes = changes_by(play);
  if (source_ && report.changes.empty()) return;
  disk_.write(Output::golden, path_, play.text);
  report.change = source_ ? GoldenChange::updated : GoldenChange::created;
}

}  // namespace sengoku
