// The recorder and the starter driver, fitted to games that were written without sight of them.
#include <doctest/doctest.h>

#include "lua/games.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/lua/shipped.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// Stands for the engine: plays through the game's own driver, and records as a scene's entrypoint would.
constexpr std::string_view engine = R"(
local game, recorder, ST = require("sengoku_driver"), require("fitted"), require("game.core")
local engine, recording = {stages = game.stages, chart = game.chart}, nil
function engine.begin(duel)
  recording = recorder.start(ST, duel.stage, told and duel.now or nil)
  game.begin(duel)
end
function engine.frame(now, audio, inputs)
  local time, over = game.frame(now, audio, inputs)
  recording:frame(now, audio, time)
  for _, input in ipairs(inputs) do
    if input.lane then recording:input(now, input.lane, input.action) end
  end
  return time, over
end
function engine.finish()
  return {judgements = {}, a_log = recording:finish(), b_chart = select(2, pcall(recording.chart, recording))}
end
return engine)";

constexpr std::string_view common_fit = R"(
local recorder = require("sengoku_adapter")
local adapter, field = recorder.adapter, recorder.field
adapter.chart.notes, adapter.stage.sections, adapter.duel.outcome = false, false, false
)";

struct RecordedGame {
  Song song;
  Log log;
  std::string chart;
};

/// A duel on the game's first stage with a pause in it, on a wall clock that began long before.
RecordedGame record_game(const std::string& name, const std::string& fit, Seconds spread,
                         const std::string& program = {}) {
  StandIn stand_in(name, "");
  stand_in.write("engine.lua", engine);
  stand_in.write("sengoku_adapter.lua", shipped_lua("starters/sengoku_adapter.lua"));
  stand_in.write("fitted.lua", std::string(common_fit) + fit + "\nreturn recorder");
  const auto driver_in = [&](const std::string& file) {
    const auto modules = std::make_shared<const Modules>((stand_in / "sengoku.json").string(), file,
                                                         std::vector<std::string>(), read_file);
    return Driver(file, std::make_shared<const Interpreter>(modules, program));
  };
  const Driver recorder = driver_in("engine.lua");
  const Stage stage = recorder.stages()->front();
  const Song song({.notes = *recorder.chart(stage.id)}, stage);
  std::vector<Input> inputs = sloppy_inputs(song, spread, 1);
  MadeUpDuel made = make_up_frames({.lead_in = recorder.lead_in(stage.id), .until = 100, .fps = 47}, inputs);
  made.frames.erase(made.frames.begin());
  const std::size_t pause = 400;
  const Frame paused = made.frames[pause];
  for (Frame& frame : std::span(made.frames).subspan(pause + 1)) frame.now += 1;
  for (Input& input : inputs) input.time += input.time > paused.now ? 1 : 0;
  for (int i = 10; i > 0; --i)
    made.frames.insert(made.frames.begin() + pause + 1, {paused.now + i / 10.0, paused.audio});
  inputs.insert(inputs.end(), {{.time = paused.now, .action = Action::pause},
                               {.time = paused.now + 1, .action = Action::resume}});
  sort_inputs(inputs);

  const Record saved =
      recorder.play({stage.id, song.chart.notes, 0, made.begins_at, made.frames, inputs}).record;
  RecordedGame recorded{song, parse_json_log({"log", value_text(saved.figures.at(0).value)}),
                        value_text(saved.figures.at(1).value)};
  const Log& log = recorded.log;
  CHECK(std::ranges::count(log.inputs, false, &Input::has_lane) == 2);

  const GameRun again = driver_in(name == "c" ? "sengoku_driver.luau" : "sengoku_driver.lua")
                            .play({stage.id, song.chart.notes, 0, log.begins_at, log.frames, log.inputs});
  REQUIRE(again.song_times.size() == log.frames.size());
  CHECK(std::ranges::equal(again.song_times, log.frames, [](Seconds time, const Frame& frame) {
    return std::abs(time - frame.song_time) < 1e-9;
  }));
  CHECK(again.record.judgements->size() == log.observed->judgements->size());
  for (const Fact& fact : log.observed->facts)
    CHECK_MESSAGE(again.record.find(fact.key())->value == fact.value, fact.key());
  return recorded;
}

void check_whole(const RecordedGame& recorded) {
  const auto same = [](const Note& a, const Note& b) {
    return a.lane == b.lane && std::abs(a.beat - b.beat) < 1e-12 && a.length == b.length;
  };
  CHECK(std::ranges::equal(parse_chart({"chart", recorded.chart}).notes, recorded.song.chart.notes, same));
}

}  // namespace

TEST_CASE("a recorded duel with a count-in and a pause replays to the game's own figures") {
  check_whole(record_game("a", "", 0.06));
  if (const std::string program = luau(); !program.empty()) {
    check_whole(record_game(
        "c", "adapter.hit.result, adapter.duel.rivalHealth = field 'grade', field 'state.opponentHealth'",
        0.06, program));
  }
}

TEST_CASE("a knock-out does not cut the chart short") {
  const std::string fit = R"(told = true
    adapter.note = {lane = field "note.lane", beat = field "note.beat"}
    adapter.spawn = {endTime = function(e) return e.note.time + e.note.duration end}
    adapter.hit = {result = field "grade", offsetMs = field "deltaMs"}
    adapter.holdEnd.hold = function(e) return e.broken and "dropped" or "completed" end
  )";
  check_contains(record_game("b", fit, 0.3).chart, "edit adapter.chart.notes");
  check_whole(record_game("b", fit + R"(adapter.chart.notes = function(_, stage)
    local notes = require("game.charts").build(stage)
    for _, note in ipairs(notes) do note.length = note.len end
    return notes end)",
                          0.3));
}
