#include "sengoku/project/init.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <filesystem>

#include "sengoku/checks/catalogue.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/golden.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/formats/schema.hpp"
#include "sengoku/lua/shipped.hpp"
#include "sengoku/players/player.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/lua_game.hpp"
#include "sengoku/project/output.hpp"
#include "sengoku/project/staging.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/project/workflow.hpp"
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

std::string filled(std::string text, std::string_view gap, std::string_view with) {
  return text.replace(text.find(gap), gap.size(), with);
}

std::shared_ptr<const GameFile> starter_game() {
  std::string windows;
  for (const Window& window : Rules().windows) {
    windows += fmt::format(R"({}      {{"name": "{}", "seconds": {}}})", windows.empty() ? "" : ",\n",
                           window.name, window.seconds);
  }
  const Source source{.name = "sengoku.json", .text = filled(std::string(game_text), "@WINDOWS@", windows)};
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
                            workflow_file(Runs::model)};
  Log log{.inputs = perform(song.notes, decent_player, Random(1))};
  for (Input& input : log.inputs) input.time = std::round(input.time * 1e4) / 1e4;
  add_play(files, "charts/example", song, log, {}, "Generated example");
  add_sweeps(files);
  for (const Source& schema : schema_files()) files.push_back({"schemas/" + schema.name, schema.text});
  return files;
}

constexpr std::string_view driven_game_text = R"({{
  "format": "sengoku-game/1",
  "$schema": "schemas/game.schema.json",
  "lua": {}
}}
)";

std::string lua_member(const LuaGame& game) {
  const std::string paths =
      game.source_folder.empty() ? "" : fmt::format(R"(, "paths": [{}])", json_string(game.source_folder));
  return fmt::format(R"({{"driver": "sengoku_driver.{}"{}}})", game.has_luau_driver ? "luau" : "lua", paths);
}

/// What a game lacks in order to be run and checked.
std::vector<Source> driver_files(const LuaGame& game, const std::string& game_file, Initialised& result) {
  std::vector<Source> files{workflow_file(game.is_luau ? Runs::luau : Runs::lua)};
  if (!name_exists(game_file)) {
    files.push_back({"sengoku.json", fmt::format(driven_game_text, lua_member(game))});
    for (const Source& schema : schema_files()) files.push_back({"schemas/" + schema.name, schema.text});
  } else if (!parse_game(read_file(game_file)).lua.driver.empty()) {
    return files;
  } else {
    result.to_add = R"("lua": )" + lua_member(game);
  }
  if (game.has_luau_driver) return files;
  std::string driver(shipped_lua("starters/sengoku_driver.lua"));
  files.push_back({"sengoku_driver.lua", filled(std::move(driver), "@ENTRYPOINT@", game.entrypoint)});
  files.push_back({"sengoku_adapter.lua", std::string(shipped_lua("starters/sengoku_adapter.lua"))});
  // The engine has no sengoku to supply it.
  files.push_back({"sengoku_recorder.lua", std::string(shipped_lua("sengoku_recorder.lua"))});
  return files;
}

void write_all_or_none(const std::vector<Source>& files, std::vector<std::string>& written) {
  try {
    for (const Source& file : files) {
      write_file(file.name, file.text);
      written.push_back(file.name);
    }
  } catch (...) {
    for (const std::string& file : written) std::remove(file.c_str());
    throw;
  }
}

}  // namespace

std::vector<Source> schema_files() {
  return {{"game.schema.json", game_schema(check_names())},
          {"chart.schema.json", chart_schema(check_names())},
          {"replay.schema.json", replay_schema()}};
}

Initialised init_project(const std::string& folder) {
  const auto inside = [&](const std::string& name) {
    return folder == "." ? name : (std::filesystem::path(folder) / name).generic_string();
  };
  const std::optional<LuaGame> game = find_lua_game(folder);
  Initialised result{.for_a_game = game.has_value(), .is_luau = game && game->is_luau};
  std::vector<Source> files;
  for (Source& file : game ? driver_files(*game, inside("sengoku.json"), result) : project_files()) {
    file.name = inside(file.name);
    if (name_exists(file.name)) {
      result.kept.push_back(file.name);
    } else {
      files.push_back(std::move(file));
    }
  }
  if (!result.kept.empty() && (!game || files.empty())) {
    throw Error(result.kept.front(), "this already exists, so nothing was written",
                "run init in an empty folder, and copy over what you need");
  }
  write_all_or_none(files, result.written);
  return result;
}

}  // namespace sengoku
