#include <doctest/doctest.h>

#include "lua/game.hpp"

using namespace sengoku;
using namespace sengoku::testing;
namespace fs = std::filesystem;

TEST_CASE("a project gets no io, os, debug, native modules or bytecode, by any road") {
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    const LuaProject project(program);
    CHECK(project.says(R"(
      local found = {}
      local roads = {_G, load("return _G")(), package.loaded, getfenv and getfenv(0), getfenv and getfenv(print)}
      for _, name in ipairs({"io", "os", "debug", "ffi", "jit", "dofile", "loadfile", "module"}) do
        for _, globals in pairs(roads) do found[#found + 1] = globals[name] and name or nil end
        found[#found + 1] = pcall(require, name) and name or nil
      end
      found[#found + 1] = (package.loadlib or string.dump or ("").dump) and "native" or nil
      return table.concat(found, " "))") == "");
    CHECK(project.says(R"(return select(2, load("\27Lua", "x", "b")))") == "only source text can be loaded");
    project.write("p/compiled.lua", "\xEF\xBB\xBF\x1BLuaT");
    check_contains(project.fault("require('compiled')"), "compiled.lua is bytecode");
  }
}

TEST_CASE("require finds a file or an init file, below the project or one of its paths") {
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    LuaProject project(program);
    project.paths = {"src"};
    project.write("p/game/core.lua", "\xEF\xBB\xBF#!/usr/bin/lua\r\nreturn 'core ]] ]=] ]==]'");
    project.write("p/game/hud/init.luau", "return ...");
    project.write("p/src/extra.luau", "loads = (loads or 0) + 1");
    project.write("p/unrelated.lua", "this is not Lua");
    CHECK(project.says(R"(
      require("extra") require("ex" .. "tra")
      return require("game.core") .. require("game." .. "hud") .. loads .. tostring((pcall(require, "no" .. "ne"))))") ==
          "core ]] ]=] ]==]game.hud1false");
    check_contains(project.fault("require('game.gone')"), R"(driver.lua:2: module "game.gone" not found)");
  }
}

TEST_CASE("require stays inside the project") {
  LuaProject project;
  project.write("secret.lua", "return 1");
  project.write("p/inside.lua", "return 2");
  fs::create_symlink(project / "secret.lua", project / "p/link.lua");
  fs::create_symlink("inside.lua", project / "p/near.lua");
  fs::create_directory_symlink("..", project / "p/up");
  CHECK(project.says("return require('near')") == "2");
  for (const std::string& name : {std::string("../secret"), (project / "secret").string()})
    check_contains(project.fault("require('" + name + "')"), "is not a module of the project");
  check_contains(project.fault("require('link')"), "leads outside the project");
  check_contains(project.fault("require('up.secret')"), "leads outside the project");
  for (const char* entry : {"../secret.lua", "link.lua"})
    check_contains(fault_in([&] { project.modules(entry); }), "leads outside the project");
  check_contains(fault_in([&] { project.modules("gone.lua"); }), "there is no Lua file");
  for (const char* path : {"..", "up"}) {
    project.paths = {path};
    check_contains(project.fault(""), "leads outside the project");
  }
}

TEST_CASE("the driver may set globals and replace require, and each duel starts afresh") {
  for (const std::string& program : interpreters()) {
    CAPTURE(program);
    const LuaProject project(program);
    project.write("p/game.lua", "count = (count or 0) + 1 return os.clock() + require('engine') + count");
    const Driver driver = project.driver(R"(
      os = {clock = function() return 10 end}
      local own = require
      require = function(name) return name == "engine" and 100 or own(name) end
      local figure = require("game")
      print("\nsengoku reports {value={judgements={},score=0}}")
      d.finish = function() return {judgements = {}, score = figure} end)");
    for (int duel = 0; duel < 2; ++duel)
      CHECK(LuaProject::play(driver).record.find("score")->value == Value(111.0));
  }
}

TEST_CASE("random numbers are the same in every run and every Lua") {
  const std::string draw =
      "return math.random(1000000) .. ' ' .. math.random(5, 6) .. ' ' .. math.floor(math.random() * 1e6)";
  const std::string first = LuaProject().says(draw);
  for (const std::string& program : interpreters()) CHECK(LuaProject(program).says(draw) == first);
  CHECK(LuaProject().says("math.randomseed(7) " + draw) != first);
}

TEST_CASE("the order of pairs changes from duel to duel, so that two runs show a game that rests on it") {
  const LuaProject project;
  const std::string order = R"(
    local keys, text = {}, ""
    for i = 1, 40 do keys["key" .. i] = i end
    for _, i in pairs(keys) do text = text .. i end
    return text)";
  CHECK(project.says(order) != project.says(order));
}

TEST_CASE("an endless loop is stopped, whatever catches its errors") {
  LuaProject project;
  project.limits.stall = 0.1;
  for (const char* loop :
       {"while true do end", "while true do pcall(function() while true do end end) end",
        "while true do xpcall(function() while true do end end, function() while true do end end) end",
        "coroutine.wrap(function() while true do pcall(coroutine.wrap(function() while true do end end)) end "
        "end)()"}) {
    const std::string fault = project.fault(std::string("d.frame = function() ") + loop + " end");
    check_contains(fault, "driver.lua:2: the Lua ran for the limit of 0.1 s");
    check_contains(fault, "in frame 1 of a.replay.json");
  }
  const Driver hung = project.driver("while true do end");
  for (int i = 0; i < 2; ++i) check_contains(fault_in([&] { hung.stages(); }), "ran for the limit");
  check_contains(fault_in([&] { hung.stages(); }), "not run");
  project.program = "lua5.1";
  check_contains(project.fault("while true do end"), R"("lua5.1" was stopped at the limit of 0.2 s)");
}

TEST_CASE("a memory hog is stopped, whatever catches its errors") {
  LuaProject project;
  project.limits.megabytes = 8;
  check_contains(project.fault("local t = {} while true do pcall(function() t = {t} end) end"),
                 "driver.lua:2: the Lua used more than the limit of 8 MB");
  check_contains(project.fault("pcall(string.rep, 'x', 2 ^ 30)"), "the limit of 8 MB");
  CHECK(project.fault("for i = 1, 300000 do local garbage = {i, i, i} end") == "accepted");
  project.program = "lua5.4";
  check_contains(project.fault("local t = {} while true do t = {t} end"), "memory");
}

TEST_CASE("a program that is no interpreter says so") {
  check_contains(LuaProject("no-such-lua").fault(""), R"(cannot run "no-such-lua")");
  check_contains(LuaProject("cat").fault(""), R"("cat" gave no results, and exited with status 0)");
}
