#include "session.hpp"

#include <cstdio>
#include <cstdlib>
#include <utility>

#include "sengoku/formats/ranges.hpp"
#include "sengoku/plays/mismatch.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/json/chart.hpp"
#include "sengoku/report/json/value.hpp"
#include "sengoku/system/program.hpp"

namespace sengoku::cli {
namespace {

constexpr std::array<std::string_view, 3> format_names{"text", "json", "github"};

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

Style style_for(std::FILE* stream) {
  return {.colour =
              system::is_terminal(stream) && variable("NO_COLOR").empty() && variable("TERM") != "dumb"};
}

/// The checkout is $GITHUB_WORKSPACE, or else the current folder. A path outside it stays as it is.
std::string from_checkout(const std::string& file) {
  if (!name_exists(folder_of(file)) || file.empty()) return file;
  const std::string_view checkout = variable("GITHUB_WORKSPACE");
  const std::string path = seen_from(checkout.empty() ? "." : std::string(checkout), file);
  return path.empty() || path.starts_with("../") ? file : path;
}

}  // namespace

Session::Session() : out_style_(style_for(stdout)), error_style_(style_for(stderr)) {}

void Session::declare_format(Flags& flags, Format last) {
  flags.choice("--format FORMAT", format_, Names(format_names).first(static_cast<std::size_t>(last) + 1),
               "The output");
}

void Session::declare_jobs(Flags& flags) {
  flags.count("-j,--jobs N", jobs_, {1, 1024}, "Threads, which never change the output (default: all cores)");
}

void Session::declare_game(Flags& flags) {
  flags.text("--game FILE", run_.games.file, "The game file (default: the nearest sengoku.json)");
  run_.games.lua = variable("SENGOKU_LUA");
  flags.text("--lua PROGRAM", run_.games.lua,
             "Run the game's driver under this interpreter, such as luau or luajit (default: $SENGOKU_LUA)");
}

void Session::declare_force(Flags& flags) {
  flags.toggle("--force", run_.force, "Replace an output's file, whatever it holds");
}

Workspace& Session::workspace() { return workspace_ ? *workspace_ : workspace_.emplace(run_); }

void Session::give_up_standard_output() {
  prints_to_error_ = true;
  out_style_ = error_style_;
}

void Session::print(std::string_view text) {
  format() == Format::github ? print_as_it_is(inert_in_github_log(std::string(text))) : print_as_it_is(text);
}

void Session::print_as_it_is(std::string_view text) const {
  if (prints_to_error_) return void(std::fwrite(text.data(), 1, text.size(), stderr));
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size())
    throw system_failure("standard output", "write");
}

void Session::print_error(std::string text) const {
  if (format() == Format::github) text = inert_in_github_log(std::move(text));
  std::fflush(stdout);  // So that the two keep their order in one log. `finish` notices a failure.
  std::fwrite(text.data(), 1, text.size(), stderr);
}

void Session::complain(const Finding& finding) {
  print_error(finding_text(finding, error_style_));
  if (format() == Format::github && std::ferror(stdout) == 0) annotate(finding);
}

void Session::annotate(Finding finding) {
  finding.place.file = from_checkout(finding.place.file);
  print_as_it_is(github_annotation(finding));
}

void Session::warn_about(const LoadedSong& song) {
  for (const Finding& finding : song.remarks) complain(finding);
  const Mismatch mismatch = mismatch_of(song, song.settings.rules);
  for (const std::string& message : {mismatch.tempo, mismatch.offset}) {
    if (!message.empty())
      complain({.severity = Severity::warning, .message = message, .place = {.file = song.file}});
  }
}

void Session::warn_about(std::span<const PassedOver> files) {
  for (const PassedOver& file : files)
    complain({.severity = Severity::warning,
              .message = "passed over: " + file.reason,
              .place = {.file = file.path}});
}

void Session::remark(std::string_view text) { print_error(printable(text) + "\n"); }

void Session::refuse(const std::string& file, const Finding& failure, const ChartReport* difficulty) {
  raise(Status::could_not_run);
  refusals_.push_back(failure);
  if (repeats_.is_news(file, failure)) complain(failure);
  if (format() == Format::json)
    print(difficulty != nullptr ? chart_report_json(*difficulty) : failure_json(file, failure).line());
}

void Session::count_repeats() {
  for (const std::string& line : std::exchange(repeats_, {}).counts()) remark(line);
}

void Session::attempt(const Found& file, const std::function<void()>& work) {
  if (const std::optional<Finding> failure = file.failure ? file.failure : failure_of(file.path, work))
    refuse(file.path, *failure);
}

int Session::finish() {
  count_repeats();
  if ((std::fflush(stdout) != 0 || std::ferror(stdout) != 0) && status_ != Status::could_not_run) {
    complain(system_failure("standard output", "write").finding());
    raise(Status::could_not_run);
  }
  return static_cast<int>(status_);
}

void declare_chart_options(Flags& flags, PlayOptions& options) {
  flags.text("--stage ID", options.stage, "Put the chart on this stage");
  flags.text("--difficulty NAME", options.difficulty, "Which chart of an editor's file, by name or number");
}

void declare_play_options(Flags& flags, PlayOptions& options) {
  flags.text("--chart CHART", options.chart,
             "The chart (default: the one that the log names, or NAME.chart.json)");
  declare_chart_options(flags, options);
  flags.value(
      "--fps F", [&options](const std::string& text) { options.fps = frame_rate_in(text); },
      "Simulate frames at this rate, or \"game\", for a log without any");
  flags.number("--latency-ms MS", options.latency_ms, ranges::lag_ms, "With --fps, add this to every input");
  flags.number("--calibration-ms MS", options.calibration_ms, ranges::lag_ms,
               "Use this calibration instead of the log's");
}

void check_play_options(const PlayOptions& options) {
  if (options.latency_ms && !options.fps)
    throw Error("", "--latency-ms needs --fps",
                "add --fps game, or use --calibration-ms to shift the judging");
}

double frame_rate_in(const std::string& text) {
  return text == "game" ? PlayOptions::game_fps : number_in(text, ranges::fps);
}

}  // namespace sengoku::cli
