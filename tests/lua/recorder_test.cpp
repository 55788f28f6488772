#include <doctest/doctest.h>
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "support/refusal.hpp"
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
-- Gives ST a bus that only the recorder hears, and that swallows errors.
local function bare_bus()
  ST.bus.on = (function(on) return function(topic, f) return on("own " .. topic, f) end end)(ST.bus.on)
  return function(topic, payload) pcall(ST.bus.emit, "own " .. topic, payload) end
end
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
  CHECK(files.chart["bpm"] == 138);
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

TEST_CASE(
    "every wrong entry is named at once, with the fields that are there, whatever the bus does with errors") {
  CHECK(printed(R"(
    ST.WORLD.noteSpeed, ST.state.score = nil, nil
    local emit = bare_bus()
    local recording = recorder.start(ST, "stand-in")
    emit("note.spawn", {beat = 1, column = 2, length = 0})
    emit("note.hit", {beat = 1, column = 2, grade = "KA", offset = 0})
    emit("hold.end", {beat = 1, column = 2, completed = "no"})
    io.write((select(2, pcall(recording.finish, recording)):gsub(" when given {RULES.-}", ""))))") ==
        "sengoku_recorder: 7 things to mend\n"
        "edit adapter.highway.noteSpeed, which gave nil\n"
        "edit adapter.hit.result, which gave nil when given note.hit's {beat, column, grade, offset}\n"
        "edit adapter.holdEnd.hold, which gave nil when given hold.end's {beat, column, completed}\n"
        "edit adapter.note.lane, which gave nil when given hold.end's {beat, column, completed}\n"
        "edit adapter.note.lane, which gave nil when given note.hit's {beat, column, grade, offset}\n"
        "edit adapter.note.lane, which gave nil when given note.spawn's {beat, column, length}\n"
        "edit adapter.totals.score, which gave nil");
  CHECK(printed("ST.RULES.windows[2].seconds = nil complaint(recorder.game, ST)")
            .starts_with("sengoku_recorder: edit adapter.window.seconds, "));
  CHECK(printed("ST.RULES.windows = {KIWAMI = {}} complaint(recorder.game, ST)") ==
        "sengoku_recorder: adapter.rules.windows is not a list");
}

TEST_CASE("a recording that would mislead is refused") {
  const auto refusal = [](const std::string& events) {
    return printed("local emit = bare_bus() local recording = recorder.start(ST, 'stand-in') " + events +
                   " complaint(recording.finish, recording)");
  };
  check_contains(refusal("emit('note.spawn', {beat = 1, lane = 1, len = 2})"), "adapter.spawn.length");
  check_contains(refusal("emit('note.spawn', {beat = 1, lane = 1, length = 0}) "
                         "emit('hold.end', {beat = 1, lane = 1, completed = true})"),
                 "made a tap of the hold");
  check_contains(refusal("emit('note.miss', {lane = 1, number = 7})"),
                 "adapter.note.beat (or .time, or .id)");
  check_contains(refusal("recording:frame(1, 1, 1) recording:input(1, 1, 'press')"), "nothing was heard");
  check_contains(refusal("for now = 1, 9 do recording:frame(now, 1, now < 9 and 1 or 2) end"),
                 "no pause recorded");
  check_contains(refusal("emit('duel.begin') ST.STAGES[1].bpm = 90 emit('duel.begin')"), "another stage");
}

TEST_CASE("a note is known by its beat, its time or its id, and a head by either topic or both") {
  const json both = json::parse(printed(R"(
    local emit = bare_bus()
    ST.need = function() end
    local recording, at = recorder.start(ST, "stand-in"), ST.clock.beatToTime
    emit("note.spawn", {id = "a", lane = 1, time = at(100 / 3), endTime = at(100 / 3 + 1.5)})
    emit("note.spawn", {id = "b", lane = 2, time = at(40), endTime = at(41)})
    emit("note.spawn", {lane = 3, time = at(42)})
    emit("note.spawn", {lane = 3, time = at(42)})
    emit("hold.begin", {id = "a"})
    emit("note.hit", {id = "a", judgement = "kiwami", offset = 0.01})
    emit("hold.end", {lane = 1, completed = true})
    emit("note.hit", {lane = 2, beat = 40, judgement = "KA", offset = 0.1})
    emit("hold.begin", {id = "b"})
    emit("note.hit", {lane = 3, time = at(42), judgement = "KA", offset = 0.1})
    emit("note.miss", {lane = 3, time = at(42)})
    io.write("[", recording:finish(), ",", recording:chart(), "]"))"));
  CHECK(!both[0]["observed"].contains("pool"));
  CHECK(both[0]["observed"]["judgements"] == R"([
    {"beat": 33.333333333333336, "lane": 1, "result": "KIWAMI", "offsetMs": 10, "hold": "completed"},
    {"beat": 40, "lane": 2, "result": "KA", "offsetMs": 100},
    {"beat": 42, "lane": 3, "result": "KA", "offsetMs": 100}, {"beat": 42, "lane": 3, "result": "MISS"}])"_json);
  CHECK(both[1]["notes"][0]["length"] == 1.5);
  CHECK(both[1]["notes"].size() == 4);
}

TEST_CASE("a pause is stamped with its own frame, whether that is recorded before the update or after") {
  for (const std::string order : {"frame() update()", "update() frame()"}) {
    const json log = json::parse(printed(R"(
      local recording, song_time, paused = recorder.start(ST, "stand-in"), 0, false
      ST.clock.songTime = function() return song_time end
      ST.need("game.conductor").begin({})
      for now = 1, 9 do
        song_time = song_time + (paused and 0 or 1)
        local function frame() recording:frame(now, song_time, song_time) end
        local function update()
          if now == 3 or now == 8 then paused = not paused ST.bus.emit(paused and "duel.pause" or "duel.resume") end
        end )" + order + " end io.write(recording:finish())"));
    CHECK(log["inputs"] == R"([{"time": 3, "action": "pause"}, {"time": 8, "action": "resume"}])"_json);
  }
}

TEST_CASE("an adapter entry can be replaced, or turned off") {
  const json game = json::parse(printed(R"(
    recorder.adapter.rules.pick = function() return "nearest" end
    recorder.adapter.clock = {frameSeconds = false}
    io.write(recorder.game(ST)))"));
  CHECK(game["rules"]["pick"] == "nearest");
  CHECK(!game.contains("clock"));
}

TEST_CASE("a restart begins the recording again, and a finished one hears nothing") {
  const json both = json::parse(printed(R"(
    local emit = bare_bus()
    local recording = recorder.start(ST, "stand-in")
    for attempt = 1, 2 do
      emit("duel.begin")
      emit("note.spawn", {beat = 1, lane = 1, length = 0})
      recording:frame(attempt, 0.5, 0.5)
      recording:input(attempt, attempt, "press")
      emit("note.miss", {beat = 1, lane = 1})
    end
    local log = recording:finish()
    emit("note.spawn", {beat = 2, lane = 1, length = 0})
    io.write("[", log, ",", recording:chart(), "]"))"));
  CHECK(both[0]["beginsAt"] == 1);
  CHECK(both[0]["frames"] == "[[2, 0.5, 0.5]]"_json);
  CHECK(both[0]["inputs"].size() == 1);
  CHECK(both[0]["observed"]["judgements"].size() == 1);
  CHECK(both[1]["notes"].size() == 1);
}
