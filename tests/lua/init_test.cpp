// `init` in a folder that has a game.
#include <doctest/doctest.h>

#include "support/project.hpp"

using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

struct GameProject : Project {
  void copy_game(const std::string& from, const std::string& to) const {
    fs::create_directories(*this / to);
    fs::copy(root() / from, *this / to, fs::copy_options::recursive);
  }
};

/// The example game, with the files that `init` gives it.
struct Started : GameProject {
  Started() {
    copy_game("docs/example/game", "g/game");
    expect("sengoku init g", 0);
  }

  void change(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read("g/" + file);
    REQUIRE(text.find(from) != std::string::npos);
    write("g/" + file, text.replace(text.find(from), from.size(), to));
  }
};

}  // namespace

TEST_CASE_FIXTURE(GameProject,
                  "a game gets the example's driver and adapter, and a workflow without --mutate") {
  copy_game("docs/example/game", "g/src/game");
  expect("sengoku init g", 0, {"sengoku_driver.lua"});
  for (const std::string file : {"sengoku_driver.lua", "sengoku_adapter.lua"})
    CHECK(read("g/" + file) == contents(root() / "docs/example" / file));
  CHECK(read("g/sengoku_recorder.lua") == contents(root() / "lib/lua/sengoku_recorder.lua"));
  const std::string workflow = read("g/.github/workflows/sengoku.yml");
  CHECK(workflow.find("--mutate") == std::string::npos);
  check_contains(workflow, "sengoku export . --check");
  expect("cd g && sengoku validate . && sengoku export . --check", 0, {"bridge"});
  expect("sengoku init g", 2, {"already exists"});
}

TEST_CASE_FIXTURE(GameProject, "a game keeps every file that it has") {
  copy_game("tests/data/games/c/game", "g/game");
  write("g/scenes/main.luau", "");
  write("g/sengoku.json", "{} // mine");
  write("g/sengoku_adapter.lua", "-- mine");
  expect("sengoku init g", 0,
         {R"(Add this to sengoku.json: "lua": {"driver": "sengoku_driver.lua"})", "--lua luau"});
  CHECK(read("g/sengoku.json") == "{} // mine");
  CHECK(read("g/sengoku_adapter.lua") == "-- mine");
  check_contains(read("g/sengoku_driver.lua"), R"(require("scenes.main"))");
  check_contains(read("g/.github/workflows/sengoku.yml"), "SENGOKU_LUA=luau");
}

TEST_CASE_FIXTURE(GameProject, "a driver that is not fitted yet fails, and says what to mend") {
  copy_game("tests/data/games/a/game", "g/game");
  expect("sengoku init g && sengoku validate g", 2,
         {"edit adapter.section.beats, which gave nil when given {bar, name}"});
}

TEST_CASE_FIXTURE(GameProject, "exported charts are no game") {
  expect("sengoku export a.chart.json -o new/a.lua && sengoku init new", 0, {"sweeps/"});
}

TEST_CASE_FIXTURE(GameProject,
                  "the workflow's export check passes over generated plays, unless they are named") {
  expect("sengoku init new && cd new && sengoku export . --check", 0, {"example.lua is up to date"});
  expect("sengoku export new/sweeps/ --check", 1, {"has not been exported"});
  expect("mkdir empty && sengoku export empty --check", 2, {"no charts"});
}

TEST_CASE_FIXTURE(Started, "a wrong entry is placed in the adapter, with the topic of its payload") {
  change("sengoku_adapter.lua", R"(field "judgement")", R"(field "grade")");
  const Ran ran = run("sengoku validate g");
  check_contains(ran.err, "g/sengoku_adapter.lua:10:1: error: ");
  check_contains(ran.err, "edit adapter.hit.result, which gave nil when given note.hit's {");
  CHECK(!ran.says("sengoku_recorder.lua:"));
}

TEST_CASE_FIXTURE(Started, "a driver that ignores the duel's notes does not pass") {
  change("sengoku_driver.lua", "require(\"game.charts\").build =", "local unused =");
  expect("sengoku validate g", 2, {"which the duel does not have", "duel.notes"});
}

TEST_CASE_FIXTURE(Started, "a duel that is over on its first frame is blamed on `frame`") {
  change("sengoku_driver.lua", "not ST.state.playing", "not ST.state.running");
  expect("sengoku validate g", 2, {"`frame` says that the duel is over on its first frame"});
}

TEST_CASE_FIXTURE(Started, "a tap that the game plays as a hold is blamed on `begin`") {
  change("sengoku_driver.lua", "  entrypoint.load()",
         "  local notes = {}\n"
         "  for i, note in ipairs(duel.notes) do notes[i] = {beat = note.beat, lane = note.lane, length = "
         "0.01} end\n"
         "  require('game.charts').build = function() return notes end\n  entrypoint.load()");
  expect("sengoku validate g", 2, {"as a hold; a tap's length is 0 in duel.notes"});
}

TEST_CASE_FIXTURE(Started, "the starter suits a clock that cannot tick before a duel") {
  change("game/core.lua", "function ST.clock.tick(now)",
         "function ST.clock.tick(now) assert(ST.state.judged)");
  expect("sengoku validate g", 0);
}
