// A game's driver against the bare interpreter on the same duels, and a scoring script against our formula.
#include <fmt/format.h>

#include "bench/measure.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/lua.hpp"
#include "sengoku/lua/modules.hpp"
#include "sengoku/lua/scoring.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/games.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/generate.hpp"

namespace sengoku::bench {
namespace {

using namespace testing;
namespace fs = std::filesystem;

const Machine game_machine{.fps = 1 / ClockSettings().frame, .jitter = 0.001};

/// Plays each duel from fresh modules, and compares nothing.
constexpr std::string_view bare_host = R"(
local folder, count = ...
package.path = folder .. "/?.lua"
for number = 1, count do
  for name in pairs(package.loaded) do if name:find("^game") then package.loaded[name] = nil end end
  local driver, chart = dofile(folder .. "/sengoku_driver.lua"), dofile(folder .. "/chart.lua")
  local frames = dofile(folder .. "/" .. number .. ".lua")
  driver.begin({stage = chart.stage, notes = chart.notes, now = frames[1][1], calibrationSeconds = 0})
  for _, frame in ipairs(frames) do
    if select(2, driver.frame(frame[1], frame[2], frame[3] or {})) then break end
  end
  driver.finish()
end
)";

std::string frames_lua(const Log& log) {
  std::string text = "return {";
  std::span<const Input> unseen = log.inputs;
  for (const Frame& frame : log.frames) {
    std::string arrived;
    for (const Input& input : take_arrived(unseen, frame.now))
      arrived += fmt::format("{{action='{}',lane={}}},", name_of(input.action, action_names), input.lane);
    text += fmt::format("{{{},{}{}}},\n", frame.now,
                        present(frame.audio) ? fmt::format("{}", frame.audio) : "nil",
                        arrived.empty() ? "" : ",{" + arrived + "}");
  }
  return text + "}";
}

void duels(const Sandbox& sandbox, const std::string& name, std::size_t count) {
  const std::string folder = (sandbox / (name + std::to_string(count))).string();
  fs::copy(root() / "tests/data/games" / name, folder, fs::copy_options::recursive);
  Disk disk;
  Games games(disk, {});
  const auto game = games.in(folder);
  const Stage& stage = game->stages.back();
  const Song song({.stage = stage.id, .notes = *games.driver(*game)->chart(stage.id)}, stage, *game);
  sandbox.write(folder + "/a.chart.json", chart_json(song.chart));
  sandbox.write(folder + "/chart.lua", chart_lua(song.chart, stage.grid));
  for (std::size_t number = 1; number <= count; ++number) {
    Log log = recorded_log(song, decent_player, game_machine, number);
    log.chart = "a.chart.json";
    // The game's clock is not the model's.
    for (Frame& frame : log.frames) frame.song_time = absent;
    log.observed.reset();
    sandbox.write(fmt::format("{}/{}.replay.json", folder, number), log_json(log));
    sandbox.write(fmt::format("{}/{}.lua", folder, number), frames_lua(log));
  }
  cpu({"sengoku", "test", folder, "--update"})();
  compare(fmt::format("`test` through game {}, {}", name, counted(count, "duel")),
          cpu({"sengoku", "test", folder}), "`lua5.4` alone",
          cpu({"lua5.4", sandbox.write("bare.lua", bare_host).string(), folder, std::to_string(count)}));
}

void scoring(const Sandbox& sandbox, std::size_t notes) {
  const Song song = song_of(notes);
  const Log log = recorded_log(song, decent_player, game_machine, 1);
  sandbox.write("scoring.lua", scoring_template());
  Settings scripted = song.settings;
  scripted.scoring =
      scripted_scoring(std::make_shared<const Modules>((sandbox / "sengoku.json").string(), "scoring.lua",
                                                       std::vector<std::string>(), read_file),
                       song.stage);
  compare("library: a play of " + counted(notes, "note") + " with a scoring script",
          call([&] { replay(scripted, song.notes, log); }), "our own formula",
          call([&] { replay(song.settings, song.notes, log); }));
}

void learning(const Sandbox& sandbox, const std::string& name) {
  const std::string folder = (sandbox / ("learn-" + name)).string();
  fs::copy(root() / "tests/data/games" / name, folder, fs::copy_options::recursive);
  cpu({"sengoku", "learn", folder})();
  cpu({"sengoku", "test", folder, "--update"})();
  compare(fmt::format("`learn` on game {}, wall time", name), wall({"sengoku", "learn", folder}),
          "`test` of its sweeps", wall({"sengoku", "test", folder}));
}

}  // namespace

void lua(const Sandbox& sandbox) {
  duels(sandbox, "a", 1);
  duels(sandbox, "a", 20);
  duels(sandbox, "b", 20);
  scoring(sandbox, 1000);
  scoring(sandbox, 100'000);
  learning(sandbox, "a");
  learning(sandbox, "b");
}

}  // namespace sengoku::bench
