#include "sengoku/project/init.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "sengoku/checks/catalogue.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/formats/schema.hpp"
#include "sengoku/players/player.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/output.hpp"
#include "sengoku/project/staging.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/regress/sweeps.hpp"
#include "sengoku/sim/replay.hpp"

namespace sengoku {
namespace {

constexpr std::string_view chart_schema_path = "../schemas/chart.schema.json";
constexpr std::string_view log_schema_path = "../schemas/replay.schema.json";

// The documented windows are written out, to be checked and edited. Assumed values are left out, so that
// `sengoku rules` goes on calling them assumed.
constexpr std::string_view game_text = R"({
  "format": "sengoku-game/1",
  "$schema": "schemas/game.schema.json",
  "title": "Copy your game's stages and settings here; `sengoku rules` lists them all",
  "rules": {
    "windows": [
@WINDOWS@
    ]
  },
  "stages": [
    {
      "id": "example",
      "bpm": 143,
      "offsetSeconds": 0,
      "sections": [{"name": "intro", "beats": 32}, {"name": "drop", "beats": 128}]
    }
  ]
}
)";

constexpr std::string_view workflow_text = R"(name: sengoku
on: [push, pull_request]
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - name: Install sengoku
        # Set this repository variable to where you keep the .deb that `./dev package` builds.
        env:
          SENGOKU_DEB_URL: ${{ vars.SENGOKU_DEB_URL }}
        run: |
          : "${SENGOKU_DEB_URL:?set the repository variable SENGOKU_DEB_URL}"
          apt-get update
          apt-get install -y ca-certificates curl
          curl -fsSL "$SENGOKU_DEB_URL" -o /tmp/sengoku.deb
          apt-get install -y /tmp/sengoku.deb
      - run: sengoku validate . --format github
      - run: sengoku test . --format github --junit junit.xml
      - run: sengoku test . --mutate --format github
      - name: Check that every chart is exported
        run: |
          for chart in charts/*.chart.json; do
            sengoku export "$chart" -o "${chart%.chart.json}.lua" --check
          done
)";

std::shared_ptr<const GameFile> starter_game() {
  std::string windows;
  for (const Window& window : Rules().windows) {
    windows += fmt::format(R"({}      {{"name": "{}", "seconds": {}}})", windows.empty() ? "" : ",\n",
                           window.name, window.seconds);
  }
  Source source{.name = "sengoku.json", .text = std::string(game_text)};
  constexpr std::string_view gap = "@WINDOWS@";
  source.text.replace(source.text.find(gap), gap.size(), windows);
  return std::make_shared<const GameFile>(GameFile{parse_game(source), source});
}

/// Eighths that climb the lanes, and a hold to end every fourth bar.
Chart starter_chart(const Stage& stage) {
  Chart chart{.title = "Generated example", .stage = stage.id, .bpm = stage.grid.bpm};
  for (int eighth = 16; eighth < 2 * *stage.length(); ++eighth) {
    const int place = eighth % 32;
    if (place <= 28)
      chart.notes.push_back({.beat = eighth / 2.0,
                             .lane = (eighth + eighth / 8) % lane_count + 1,
                             .length = place == 28 ? 1.5 : 0});
  }
  return chart;
}

void add_play(std::vector<Source>& files, const std::string& stem, const Song& song, const Log& log,
              const PlayOptions& options, const std::string& title) {
  const Settings settings;
  files.push_back({stem + ".replay.json", log_json(log, title, log_schema_path)});
  files.push_back(
      {stem + ".expected.json", golden_json(song, settings.rules, replay(settings, song.notes, log, options),
                                            options, golden_settings_json(settings))});
}

/// Waives the rules that a sweep's chart breaks.
void waive_findings(Chart& chart) {
  Workspace workspace;
  const std::vector<ChartReport> reports =
      validate_source(workspace, {"sweep", chart_json(chart)}, starter_game());
  for (const Finding& finding : reports.front().findings) {
    const auto same = [&](const Waiver& waiver) { return waiver.check == finding.check; };
    if (std::none_of(chart.allow.begin(), chart.allow.end(), same))
      chart.allow.push_back({.check = finding.check});
  }
}

void add_sweeps(std::vector<Source>& files) {
  Song song;
  for (Sweep& sweep : sweeps()) {
    if (sweep.log.chart.empty()) {
      waive_findings(sweep.chart);
      files.push_back({"sweeps/" + sweep.name + ".chart.json", chart_json(sweep.chart, chart_schema_path)});
      song = Song(sweep.chart, *stage_of(sweep.chart, {}));
    }
    add_play(files, "sweeps/" + sweep.name, song, sweep.log, sweep.options, sweep.title);
  }
}

std::vector<Source> project_files() {
  const std::shared_ptr<const GameFile> game = starter_game();
  const Song song(starter_chart(game->stages.front()), game->stages.front());
  std::vector<Source> files{game->source,
                            {"charts/example.chart.json", chart_json(song.chart, chart_schema_path)},
                            {"charts/example.lua", chart_lua(song.chart, song.stage.grid)},
                            {".github/workflows/sengoku.yml", std::string(workflow_text)}};
  Log log{.inputs = perform(song.notes, decent_player, Random(1))};
  for (Input& input : log.inputs) input.time = std::round(input.time * 1e4) / 1e4;
  add_play(files, "charts/example", song, log, {}, "Generated example");
  add_sweeps(files);
  for (const Source& schema : schema_files()) files.push_back({"schemas/" + schema.name, schema.text});
  return files;
}

}  // namespace

std::vector<Source> schema_files() {
  return {{"game.schema.json", game_schema(check_names())},
          {"chart.schema.json", chart_schema(check_names())},
          {"replay.schema.json", replay_schema()}};
}

std::vector<std::string> init_project(const std::string& folder) {
  std::vector<Source> files = project_files();
  for (Source& file : files) {
    if (folder != ".") file.name = std::filesystem::path(folder) / file.name;
    if (name_exists(file.name))
      throw Error(file.name, "this already exists, so nothing was written",
                  "run init in an empty folder, and copy over what you need");
  }
  std::vector<std::string> written;
  try {
    for (const Source& file : files) {
      write_file(file.name, file.text);
      written.push_back(file.name);
    }
  } catch (...) {
    for (const std::string& file : written) std::remove(file.c_str());
    throw;
  }
  return written;
}

}  // namespace sengoku
