// A libFuzzer target for the parser that SENGOKU_FUZZ names. Whatever parses goes on into the checks and the
// loop.
#include <algorithm>
#include <bit>
#include <cstdlib>
#include <nlohmann/json.hpp>

#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/chart_edit.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/measured.hpp"
#include "sengoku/formats/text.hpp"
#include "sengoku/lua/driver.hpp"
#include "sengoku/lua/interpreter.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/regress/against_game.hpp"
#include "sengoku/regress/against_golden.hpp"
#include "sengoku/report/findings.hpp"
#include "sengoku/report/json/chart.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/sandbox.hpp"

using namespace sengoku;

namespace {

const Song song({.bpm = 120, .notes = {{.beat = 4}, {.beat = 5, .lane = 2, .length = 2}}}, {});

void check_chart(const Source& source, const GameFile& game = {}) {
  Workspace workspace;
  for (const ChartReport& report :
       validate_source(workspace, source, std::make_shared<GameFile>(game), {.audio = false})) {
    chart_report_json(report);
    if (report.song) parse_chart({"again", chart_json(report.song->chart)});
  }
}

void play_log(Log log, const Source& source) {
  settle_inputs(log, source, {}, song.notes);
  replay({}, song.notes, log);
  against_game(log, song, {});
}

/// The input is what follows `return` in each of a driver's functions. The fuzzer will not often find its way
/// to a loop, and the time limit ends one.
void run_driver(const Source& source) {
  const auto read = [&](const std::string& name) {
    return Source{name, "local function f() return " + source.text +
                            "\nend return {stages = f, chart = f, finish = f, begin = print, frame = print}"};
  };
  static const testing::Sandbox folder;
  static const std::filesystem::path file = folder.write("d.lua", "");
  const auto modules = std::make_shared<const Modules>((folder / "sengoku.json").string(), "d.lua",
                                                       std::vector<std::string>(), read);
  const Driver driver(file.string(), std::make_shared<const Interpreter>(modules, "", LuaLimits{1, 16}));
  failure_of("f", [&] { driver.stages(); });
  failure_of("f", [&] { driver.chart("a"); });
  driver.play({});
}

/// The text's own bytes choose which notes are removed, moved and made taps.
void edit_chart(const Source& source) {
  const Chart chart = parse_chart(source);
  std::vector<Note> notes = chart.notes;
  std::ranges::sort(notes, {}, &Note::position);
  std::vector<NoteEdit> edits;
  std::size_t left = notes.size();
  std::size_t choices = std::hash<std::string>()(source.text);
  for (const Note& note : notes) {
    choices = std::rotr(choices, 2);
    if (choices % 4 == 0) {
      edits.push_back({note, std::nullopt});
      --left;
    }
    if (choices % 4 == 1) edits.push_back({note, Note{.beat = 1.0 / 3, .lane = 2}});
  }
  const std::vector<Splice> splices = splices_for(source, edits);
  unified_diff(source, splices);
  if (parse_chart({"again", spliced(source.text, splices)}).notes.size() != left) std::abort();
}

void edit_game(const Source& source) {
  const Game game = parse_game(source);
  const std::vector<Assignment> measured = list_settings({});
  std::string text = with_measured(source.text, measured, {}, true);
  blank_comments(text);
  // It may be refused for what it now says, with the file's own values, but never for how it is written.
  if (!nlohmann::json::accept(text)) std::abort();
  parse_game({"again", with_layers(source.text, std::array{Layer{}})});
  if (parse_game({"again", with_layers(source.text, {})}).given.size() != game.given.size()) std::abort();
}

void parse(std::string_view parser, const Source& source) {
  if (parser == "fraction") {
    parse_beats(source.text);
  } else if (parser == "override") {
    Game().override_with(std::array{parse_override(source.text)});
  } else if (parser == "edit-chart") {
    edit_chart(source);
  } else if (parser == "edit-game") {
    edit_game(source);
  } else if (parser == "lua") {
    run_driver(source);
  } else if (parser == "game") {
    check_chart({"f", chart_json(song.chart)}, {parse_game(source), source});
  } else if (parser == "replay" || parser == "csv") {
    play_log(parser == "csv" ? parse_csv_log(source) : parse_json_log(source), source);
  } else if (parser == "expected") {
    parse_golden_options(source);
    against_golden(parse_golden(source), record_of(song.chart.notes, replay({}, song.notes, {}), {}), {},
                   {song});
  } else {
    check_chart(source);
  }
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const std::string parser =
      std::getenv("SENGOKU_FUZZ") != nullptr ? std::getenv("SENGOKU_FUZZ") : "chart";
  try {
    parse(parser, {"f." + parser, std::string(bytes, bytes + size)});
  } catch (const Error& error) {
    if (error.finding().place.file == "again") std::abort();  // What we write, we must read.
    finding_text(error.finding());
  }
  return 0;
}
