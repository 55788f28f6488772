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

}  // namespace

TEST_CASE_FIXTURE(GameProject,
                  "a game gets the example's driver and adapter, and a workflow without --mutate") {
  copy_game("docs/example/game", "g/src/game");
  expect("sengoku init g", 0, {"sengoku_driver.lua"});
  for (const std::string file : {"sengoku_driver.lua", "sengoku_adapter.lua"})
    CHECK(read("g/" + file) == contents(root() / "docs/example" / file));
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
