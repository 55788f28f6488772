#include <doctest/doctest.h>

#include <algorithm>

#include "lua/game.hpp"
#include "sengoku/project/games.hpp"

using namespace sengoku;
using namespace sengoku::testing;

TEST_CASE("a driver is given the duel, and each frame with the inputs that have arrived") {
  const std::vector<Note> notes{{.beat = 1, .lane = 2}, {.beat = 1.0 / 3, .lane = 4, .length = 2}};
  const std::vector<Frame> frames{{.now = 1}, {.now = 2, .audio = 0.5}, {.now = 3, .audio = 1.5}, {.now = 4}};
  const std::vector<Input> inputs{{.time = 0, .lane = 3},
                                  {.time = 2.5, .action = Action::pause},
                                  {.time = 3, .lane = 1, .action = Action::release}};
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    const LuaProject project(program);
    const GameRun run = project
                            .driver(R"(
      local told
      function d.begin(duel)
        assert(duel.notes[2].beat == 1 / 3 and duel.now == 0.25 and duel.calibrationSeconds == -0.02)
        told = duel.stage .. duel.notes[1].beat .. duel.notes[1].lane .. duel.notes[1].length
      end
      function d.frame(now, audio, inputs)
        told = told .. "|" .. tostring(audio)
        for _, input in ipairs(inputs) do told = told .. " " .. input.action .. tostring(input.lane) end
        return now / 3, now == 3
      end
      function d.finish()
        return {told = told, score = 7, accuracy = 0 / 0, pool = {}, judgements = {
          {beat = 2, lane = 1, result = "MISS"}, {beat = 1 / 3, lane = 4, result = "KA", offsetMs = -0.1, combo = 1}}}
      end)")
                            .play({"一 \"two\"", notes, -0.02, 0.25, frames, inputs});
    CHECK(value_text(run.record.figures.at(0).value) == "一 \"two\"120|nil press3|0.5|1.5 pausenil release1");
    CHECK(run.song_times == std::vector{1.0 / 3, 2.0 / 3, 1.0});
    CHECK(run.ended);
    CHECK(run.record.find("accuracy")->value == Value());
    const NoteRecord& first = run.record.judgements->at(0);
    CHECK(first.beat == 1.0 / 3);
    CHECK(first.offset_ms == Value(-0.1));
    CHECK(first.figures.at(0).name == "combo");
  }
}

TEST_CASE("an error gives the game's file, line and calls, the log and the frame") {
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    const LuaProject project(program);
    project.write(
        "p/game/judge.lua",
        "return function(now)\n  print('at', now > 2)\n  if now > 2 then return missing.field end\nend");
    const std::string fault = project.fault(
        "local judge = require('game.judge') d.frame = function(now) judge(now) return now end");
    for (const char* part :
         {"p/game/judge.lua:3: attempt to index", "in frame 3, after song time 2.000 s, of a.replay.json",
          "p/driver.lua:2", "printed: at true"})
      check_contains(fault, part);
    check_contains(project.fault("d.begin = function() error({}) end"), "in the driver's `begin`");
    check_contains(project.fault("local function f() return 1 + f() end f()"), "stack overflow");
  }
}

TEST_CASE("the game may swallow its own errors, but not the driver's") {
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    const LuaProject project(program);
    project.write("p/bus.lua", R"(
      local bus = {fail = function() error("the game's own") end}
      function bus.pcall(f) pcall(f, 1) end
      function bus.xpcall(f) xpcall(f, print) end
      function bus.resume(f) coroutine.resume(coroutine.create(f)) end
      function bus.optional() pcall(function() require("absent") end) end
      return bus)");
    for (const std::string way : {"pcall", "xpcall", "resume"}) {
      CAPTURE(way);
      const std::string bus = "local bus = require('bus') bus." + way;
      CHECK(project.fault(bus + "(bus.fail)") == "accepted");
      check_contains(project.fault(bus + "(function() error('ours') end)"), "driver.lua:2: ours");
      check_contains(project.fault(bus + "(function() bus.fail() print() end)"),
                     "the game caught this error");
    }
    CHECK(project.fault("pcall(function() error('expected') end)") == "accepted");
    CHECK(project.fault("local own = require require = function(name) return (own(name)) end "
                        "require('bus').optional()") == "accepted");
  }
}

TEST_CASE("a result of the wrong shape names the key") {
  for (const char* program : {"", "luajit"}) {
    const LuaProject project(program);
    const auto finishing = [&](const std::string& result) {
      return project.fault("d.finish = function() local loop = {} loop.again = loop return " + result +
                           " end");
    };
    check_contains(finishing("nil"), R"(there is no "judgements")");
    check_contains(finishing("{score = 1}"), R"(there is no "judgements")");
    check_contains(finishing("{judgements = {}, score = 'high'}"), "score must be a number");
    check_contains(finishing("{judgements = {}, duel = {outcome = 'win'}}"), R"(outcome cannot be "win")");
    check_contains(finishing("{judgements = {{beat = 1, lane = 0, result = 'KA'}}}"), "lane cannot be 0");
    check_contains(finishing("{judgements = {{beat = 1, lane = 1}}}"), R"(no "result")");
    check_contains(finishing("{judgements = {[2] = {}}}"), "judgements must be a list");
    check_contains(finishing("{judgements = {}, own = {print}}"), R"("own[1]" cannot be stored)");
    check_contains(finishing("{judgements = {}, own = loop}"), R"("own.again)");
    check_contains(project.fault("d.frame = function() end"), "`frame` must return the song time");
    check_contains(project.fault("d.finish = nil"), "no function `finish`");
    check_contains(project.fault("d = nil"), "must return a table");
  }
}

TEST_CASE("stages and charts are optional, and may have keys of the game's own") {
  const LuaProject project;
  CHECK(!project.driver("").stages());
  CHECK(!project.driver("").chart("one"));
  const Driver driver = project.driver(R"(
    function d.stages() return {{id = "one", bpm = 140, name = print, sections = {{name = "drop", beats = 8, x = 1}}}} end
    function d.chart(id) return {{beat = 2, lane = #id, id = 1}, {beat = 1, lane = 1, length = 0.5}} end)");
  CHECK(driver.stages()->at(0).length() == 8);
  CHECK(driver.chart("one")->at(1).lane == 3);
  check_contains(fault_in([&] { driver.chart("eleven"); }),
                 "`chart` returned the wrong shape: lane cannot be 6");
  check_contains(fault_in([&] { project.driver("d.stages = function() return {{id = 'a'}} end").stages(); }),
                 "bpm");
}

TEST_CASE("Luau under the embedded Lua is told how to run, even where the game catches the error") {
  const LuaProject project;
  project.write("p/typed.luau", "\nlocal n: number = 1");
  const std::string fault = project.fault("pcall(require, 'typed')");
  check_contains(fault, "typed.luau:2: ");
  check_contains(fault, "--lua luau");
}

TEST_CASE("on made-up frames an input's time is the game's song time, through a count-in and a pause") {
  Disk disk;
  Games games(disk, {});
  for (const auto& [name, lead_in] : {std::pair{"a", 4 * 60 / 138.0}, {"b", 0}}) {
    const auto driver = games.driver(*games.in((root() / "tests/data/games" / name).string()));
    CHECK(driver->lead_in("okehazama") == doctest::Approx(lead_in));
    const std::vector<Note> notes{{.beat = 0, .lane = 1}, {.beat = 4.6, .lane = 2}, {.beat = 9.2, .lane = 3}};
    const std::vector<Input> inputs{{.time = 0.01, .lane = 1},
                                    {.time = 1, .action = Action::pause},
                                    {.time = 1, .action = Action::resume},
                                    {.time = 2.02, .lane = 2}};
    const MadeUpDuel made = make_up_frames({.lead_in = driver->lead_in("okehazama"), .until = 4}, inputs);
    const auto judged =
        *driver->play({"okehazama", notes, 0, made.begins_at, made.frames, inputs}).record.judgements;
    REQUIRE(judged.size() == 3);
    CHECK(std::get<double>(*judged[0].offset_ms) == doctest::Approx(10));
    CHECK(std::get<double>(*judged[1].offset_ms) == doctest::Approx(20));
    CHECK(judged[2].result == Value("MISS"));
  }
}

TEST_CASE("stages come from the game, and sengoku.json adds to them or is told where it disagrees") {
  const LuaProject project;
  project.driver(R"(function d.stages() return {
    {id = "one", bpm = 140, track = "engine/one", sections = {{name = "drop", beats = 8}}},
    {id = "two", bpm = 150, track = "engine/two"}} end)");
  const auto game_with = [&](const std::string& stages) {
    project.write("p/sengoku.json", R"({"lua": {"driver": "driver.lua"}, "stages": [)" + stages + "]}");
    Disk disk;
    return Games(disk, {}).in((project / "p").string());
  };
  const auto game = game_with(R"({"id": "two", "track": "two.ogg", "numbers": {"ferocity": 2}})");
  CHECK(game->disagreements.empty());
  CHECK(game->stages.at(0).track_from_game);
  CHECK(game->stages.at(1).track == "two.ogg");
  CHECK(game->stages.at(1).grid.bpm == 150);
  CHECK(game->stages.at(1).numbers.at("ferocity") == 2);

  const auto at_odds = game_with(
      R"({"id": "one", "bpm": 141, "offsetSeconds": 0.1, "sections": [{"name": "drop", "beats": 4}]},
                                    {"id": "tow"})");
  CHECK(at_odds->stages.at(0).grid.bpm == 140);
  REQUIRE(at_odds->disagreements.size() == 4);
  CHECK(at_odds->disagreements[0].message == R"(the bpm of stage "one" is 141 here, and 140 in the game)");
  check_contains(at_odds->disagreements[2].message,
                 R"("drop" for 4 beats here, and "drop" for 8 beats in the game)");
  CHECK(at_odds->disagreements[3].message == R"(the game has no stage "tow")");
}

TEST_CASE("a driver that cannot load stops only what needs it") {
  const LuaProject project;
  project.driver("error('broken')");
  project.write("p/sengoku.json",
                R"({"lua": {"driver": "driver.lua"}, "stages": [{"id": "one", "bpm": 120}]})");
  Disk disk;
  Games games(disk, {});
  const auto game = games.in((project / "p").string());
  check_contains(fault_in([&] { games.driver(*game); }), "broken");
  project.write("q/Sengoku.json", "{}");
  check_contains(fault_in([&] { games.in((project / "q").string()); }), "rename it sengoku.json");
}
