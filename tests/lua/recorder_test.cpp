#include <doctest/doctest.h>
#include <fmt/core.h>

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/sandbox.hpp"

using namespace sengoku::testing;
using nlohmann::json;

namespace {

constexpr std::array<std::string_view, 3> luas{"lua5.1", "lua5.4", "luajit"};

/// Every script runs with the recorder confined to the globals that all four Luas share, less `io` and `os`.
constexpr std::string_view prelude = R"(
local root = ...
local path = root .. "/lib/lua/sengoku_recorder.lua"
local shared = {}
for name in ("error ipairs math next pairs pcall setmetatable table tonumber tostring type"):gmatch("%S+") do
  shared[name] = _G[name]
end
local function refuse(_, name) error("the recorder used the global " .. name) end
setmetatable(shared, {__index = refuse, __newindex = refuse})
local recorder = (setfenv and setfenv(loadfile(path), shared) or loadfile(path, "t", shared))()
local ST, play = dofile(root .. "/tests/lua/stand_in.lua")(), dofile(root .. "/tests/lua/duel.lua")
local function complaint(...) io.write((select(2, pcall(...)))) end
)";

std::string printed_by(std::string_view lua, std::string_view script) {
  const Sandbox sandbox;
  sandbox.write("script.lua", fmt::format("{}{}", prelude, script));
  const Ran outcome = sandbox.run(fmt::format("{} script.lua {}", lua, shell_word(root().string())));
  INFO(lua, ": ", outcome.err);
  REQUIRE(outcome.status == 0);
  return outcome.out;
}

/// What a script prints, which must be the same in each Lua.
std::string printed(std::string_view script) {
  std::string first = printed_by(luas[0], script);
  CHECK(printed_by(luas[1], script) == first);
  CHECK(printed_by(luas[2], script) == first);
  return first;
}

struct Recorded {
  json log, chart, game;
};

Recorded record(std::string_view plant) {
  const Sandbox sandbox;
  const std::string driver = shell_word((root() / "tests/lua/record.lua").string());
  REQUIRE(sandbox.run(fmt::format("lua5.4 {} . {}", driver, plant)).err == "");
  return {.log = json::parse(sandbox.read("play.replay.json")),
          .chart = json::parse(sandbox.read("play.chart.json")),
          .game = json::parse(sandbox.read("sengoku.json"))};
}

/// The first layer at which two logs differ.
std::string first_difference(const json& a, const json& b) {
  if (a["frames"] != b["frames"]) return "clock";
  for (const char* layer : {"judgements", "pool", "score"})
    if (a["observed"][layer] != b["observed"][layer]) return layer;
  return "none";
}

}  // namespace

TEST_CASE("a log holds the frames, the inputs and what the game decided") {
  const json log = json::parse(printed(R"(
    local recording = recorder.start(ST, "stand-in")
    local conductor = ST.need("game.conductor")
    ST.RULES.calibrationSeconds = 0
    conductor.begin({{beat = 0, lane = 2, length = 4}, {beat = 0, lane = 3, length = 0}})
    recording:frame(7, nil, 0)
    recording:frame(7.5, 0.125, 0.0625)
    recording:input(7.5, 2, "press")
    conductor.tick(0.0625, {{lane = 2, action = "press"}})
    conductor.tick(1, {{lane = 2, action = "release"}})
    io.write(recording:finish("a.chart.json")))"));
  CHECK(log["format"] == "sengoku-replay/1");
  CHECK(log["chart"] == "a.chart.json");
  CHECK(log["calibrationSeconds"] == 0.005);
  CHECK(log["frames"] == "[[7, null, 0], [7.5, 0.125, 0.0625]]"_json);
  CHECK(log["inputs"] == R"([{"time": 7.5, "lane": 2, "action": "press"}])"_json);
  CHECK(log["observed"] == R"({
    "score": 600, "maxCombo": 1, "accuracy": 0.35, "pool": {"starved": false},
    "duel": {"playerHealth": 92, "rivalHealth": 598},
    "judgements": [{"beat": 0, "lane": 2, "result": "SHIN", "offsetMs": 62.5, "hold": "dropped"},
                   {"beat": 0, "lane": 3, "result": "MISS"}]})"_json);
}

TEST_CASE("a whole duel gives the same bytes in every Lua, and judges each spawned note once") {
  const json both = json::parse(printed(R"(
    local recording = recorder.start(ST, "stand-in")
    play(ST, recording, 3)
    io.write("[", recording:finish(), ",", recording:chart(), "]"))"));
  const auto places = [](const json& notes) {
    std::vector<std::pair<double, int>> all;
    for (const json& note : notes) all.emplace_back(note["beat"], note["lane"]);
    std::ranges::sort(all);
    return all;
  };
  CHECK(both[1]["notes"].size() == 120);
  CHECK(places(both[0]["observed"]["judgements"]) == places(both[1]["notes"]));
}

TEST_CASE("the game file has the log's settings and the stages, and no calibration") {
  Recorded files = record("none");
  CHECK(files.chart["stage"] == files.game["stages"][0]["id"]);
  CHECK(files.chart["notes"][72] == R"({"beat": 34, "lane": 1, "length": 1.5})"_json);
  CHECK(files.game["stages"][0]["sections"][1] == R"({"name": "drop", "beats": 72})"_json);
  CHECK(files.game["rules"]["windows"][1]["seconds"] == 0.09);
  CHECK(!files.game["rules"].contains("calibrationSeconds"));
  files.game.erase("format");
  files.game.erase("stages");
  CHECK(files.game == files.log["settings"]);
}

TEST_CASE("each planted difference shows first at its own layer, and in no recorded setting") {
  const Recorded plain = record("none");
  for (const auto& plant : {std::pair{"nudge", "clock"},
                            {"window", "judgements"},
                            {"pick", "judgements"},
                            {"slots", "pool"},
                            {"score", "score"}}) {
    const Recorded planted = record(plant.first);
    CHECK(first_difference(plain.log, planted.log) == plant.second);
    CHECK(planted.game == plain.game);
  }
}

TEST_CASE("numbers read back as the same doubles") {
  json expected;
  for (int n = 1; n <= 1000; ++n) expected.push_back({812 + n / 7.0, n * 0.1, -std::ldexp(1, n - 500) / 3});
  for (const std::string_view lua : luas) {
    const json log = json::parse(printed_by(lua, R"(
      local recording = recorder.start(ST, "stand-in")
      for n = 1, 1000 do recording:frame(812 + n / 7, n * 0.1, -(2 ^ (n - 500)) / 3) end
      io.write(recording:finish()))"));
    CHECK(json::diff(log["frames"], expected) == json::array());
  }
}

TEST_CASE("a number that JSON lacks is an error") {
  CHECK(printed(R"(
    local recording = recorder.start(ST, "stand-in")
    recording:frame(math.huge, 0, 0)
    complaint(recording.finish, recording))") == "sengoku_recorder: inf cannot be written as JSON");
}

TEST_CASE("awkward text stays text") {
  std::string title = "戦国 \"}, %s \\u0041";
  for (int code = 0; code < 128; ++code) title += static_cast<char>(code);
  const json chart = json::parse(printed(R"(
    local title = '戦国 "}, %s \\u0041'
    for code = 0, 127 do title = title .. string.char(code) end
    io.write(recorder.start(ST, title):chart(title)))"));
  CHECK(chart["title"] == title);
  CHECK(chart["stage"] == title);
  CHECK(chart["notes"] == json::array());
}

TEST_CASE("no strings are made during play") {
  // A string comes from `..` or from a built-in function, so watch each line and call of the recorder.
  CHECK(printed(R"(
    if jit then jit.off() end
    local lines, seen = {}, 0
    for line in io.lines(path) do lines[#lines + 1] = line end
    local harmless = {[type] = true, [pcall] = true, [pairs] = true, [next] = true, [(pairs({}))] = true}
    local function in_recorder(info) return info and info.source == "@" .. path end
    local recording = recorder.start(ST, "stand-in")
    debug.sethook(function(event, line)
      local running = debug.getinfo(2, "Sf")
      if event == "line" and in_recorder(running) then
        seen = seen + 1
        assert(not lines[line]:find("..", 1, true), lines[line])
      elseif event ~= "line" and running.what == "C" and in_recorder(debug.getinfo(3, "S")) then
        assert(harmless[running.func], debug.traceback("a built-in was called"))
      end
    end, "cl")
    ST.need("game.highway").tick = function() end
    play(ST, recording, 1)
    debug.sethook()
    io.write(tostring(seen > 5000)))") == "true");
}

TEST_CASE("a missing field names the adapter entry, and the fields that are there") {
  CHECK(printed(R"(
    recorder.start(ST, "stand-in")
    complaint(ST.bus.emit, "note.spawn", {beat = 1, column = 2, length = 0}))") ==
        "sengoku_recorder: edit adapter.note.lane, which gave nil when given {beat, column, length}");
  CHECK(printed("ST.RULES.windows[2].seconds = nil complaint(recorder.game, ST)")
            .starts_with("sengoku_recorder: edit adapter.window.seconds, "));
  CHECK(printed("ST.RULES.windows = {KIWAMI = 0.045} complaint(recorder.game, ST)") ==
        "sengoku_recorder: adapter.rules.windows is not a list");
  CHECK(printed(R"(
    recorder.start(ST, "stand-in")
    complaint(ST.bus.emit, "hold.end", {beat = 1, lane = 2, completed = "no"}))")
            .starts_with("sengoku_recorder: edit adapter.holdEnd.hold, "));
}

TEST_CASE("an adapter entry can be replaced, or turned off") {
  const json game = json::parse(printed(R"(
    recorder.adapter.rules.pick = function() return "nearest" end
    recorder.adapter.clock = {frameSeconds = false}
    io.write(recorder.game(ST)))"));
  CHECK(game["rules"]["pick"] == "nearest");
  CHECK(!game.contains("clock"));
}

TEST_CASE("a recording is of one duel, and hears nothing once it is finished") {
  CHECK(printed(R"(
    local recording = recorder.start(ST, "stand-in")
    ST.bus.emit("duel.begin", {})
    complaint(ST.bus.emit, "duel.begin", {})
    local log = recording:finish()
    ST.bus.emit("note.spawn", {beat = 1, lane = 1, length = 0})
    ST.bus.emit("duel.begin", {})
    assert(not recording:chart():find("beat") and not log:find('"accuracy": 0,'))
    )")
            .starts_with("sengoku_recorder: a second duel began"));
}
