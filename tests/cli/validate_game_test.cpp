// validate in a project with a driver.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

/// A small game that grades releases, shares its damage out over the notes and ends at a knock-out.
constexpr const char* driver = R"lua(
local driver, notes, judged, holding, health, starved = {}, {}, {}, {}, 100, false
function driver.stages()
  return {{id = "hill", bpm = 120, sections = {{name = "intro", beats = 32}, {name = "drop", beats = 96}}}}
end
function driver.chart()
  local all = {}
  for beat = 4, 100 do all[#all + 1] = {beat = beat, lane = beat % 4 + 1, length = beat % 8 == 0 and 3.875 or 0} end
  for _, note in ipairs(G.extra) do all[#all + 1] = note end
  return all
end
function driver.begin(duel) notes = duel.notes; assert(not G.broken, "was run") end
local function press(now, lane)
  for _, note in ipairs(notes) do
    if note.lane == lane and not note.done and math.abs(now - note.beat / 2) < 0.14 then
      note.done, health = true, health - G.damage / #notes
      judged[#judged + 1] = {beat = note.beat, lane = lane, result = lane == G.dull and "SHIN" or "KIWAMI"}
      holding[lane] = note.length > 0 and {judged[#judged], (note.beat + note.length) / 2}
      return
    end
  end
end
function driver.frame(now, _, inputs)
  for _, input in ipairs(inputs) do
    local held = holding[input.lane]
    if held then
      local late = now - held[2]
      held[1].hold = input.action == "release" and late >= G.late and late < 0.1 and "completed" or "dropped"
      holding[input.lane] = nil
    elseif input.action == "press" then press(now, input.lane) end
  end
  local bodies = {0, 0, 0, 0}
  for _, note in ipairs(notes) do
    if not note.done and note.beat / 2 - now < 1.6 and now - note.beat / 2 < 0.15 then
      bodies[note.lane] = bodies[note.lane] + 1
      starved = starved or bodies[note.lane] > G.slots
    end
  end
  return now, health <= 0 or now >= 64
end
function driver.finish()
  return {judgements = judged, pool = {starved = starved},
          duel = {outcome = health <= 0 and "won" or "lost", rivalHealth = health}}
end
)lua";

struct DrivenCharts : Sandbox {
  DrivenCharts() { write("sengoku.json", R"({"lua": {"driver": "driver.lua"}})"); }

  /// Validates with a change to the game, and requires the status and each of `parts`.
  std::string expect(const std::string& change, int status, std::initializer_list<std::string> parts,
                     const std::string& command = "sengoku validate . --strict") const {
    write("driver.lua",
          "local G = {extra = {}, damage = 300, slots = 10, late = 0}\n"
          "local function burst(n) for i = 1, n do G.extra[i] = {beat = 110 + i / 4, lane = 2} end end" +
              std::string(driver) + change + "\nreturn driver");
    const Ran ran = run(command);
    CHECK_MESSAGE(ran.status == status, change, "\n", ran.out, ran.err);
    for (const std::string& part : parts) check_contains(ran.out + ran.err, part);
    return ran.out;
  }
};

}  // namespace

TEST_CASE_FIXTURE(DrivenCharts,
                  "a game's own charts are checked, with no chart file and through its knock-outs") {
  expect("", 0, {"the game's own chart, stage hill", "autoplayed in the game", "1 chart checked: 0 errors"});
  expect("", 0, {"1 chart checked"}, "mkdir -p empty; sengoku validate . empty");
  expect("driver.chart = nil", 2, {"gives no charts", "nothing to check"});
}

TEST_CASE_FIXTURE(DrivenCharts, "a finding in the game's chart gives its stage, section, beat and lane") {
  const std::string twice = "G.extra = {{beat = 41, lane = 2}}";
  expect(twice, 1,
         {"driver.lua: error: stage \"hill\": lane 2 has two notes at beat 41 (drop)", ": 1 error"});
  const Json report = Json::parse(expect(twice, 1, {}, "sengoku validate . --format json"));
  CHECK(report["stage"] == "hill");
  CHECK(report["findings"][0]["section"] == "drop");
  expect(twice, 1, {"beat 41 (drop) in lane 2: move it to lane 3", "1 change to make by hand"},
         "sengoku validate . --fix");
}

TEST_CASE_FIXTURE(DrivenCharts, "autoplay asks the game, also of the notes after a knock-out") {
  expect("G.dull = 2", 1,
         {"in the game: at beat 5 (intro) in lane 2, autoplay gets SHIN (and 23 more like it)"});
  expect("G.late = 0.05", 0, {});
  expect("G.late = 1", 1, {"at beat 8 (intro) in lane 1, autoplay drops it"});
}

TEST_CASE_FIXTURE(DrivenCharts, "the game says whether its rival can be beaten") {
  expect("G.damage = 75", 1, {"it leaves the rival 25 health [unbeatable-rival]"});
}

TEST_CASE_FIXTURE(DrivenCharts, "the game has the last word on its pool") {
  expect("burst(12)", 1, {"error: stage \"hill\": lane 2 needs 12 tap bodies"});
  expect("burst(12) G.slots = 12", 0, {"the game's own pool did not starve"}, "sengoku validate .");
  expect("burst(12) G.slots = 12", 0, {"0 errors, 1 warning"}, "sengoku validate . --diff");
  expect("burst(9) G.slots = 6", 1, {"own pool has no body for the note at beat 111.75 (drop) in lane 2"});
}

TEST_CASE_FIXTURE(DrivenCharts, "a stage of sengoku.json may not disagree with the game's") {
  write("sengoku.json", R"({"lua": {"driver": "driver.lua"}, "stages": [{"id": "hill", "bpm": 121}]})");
  expect("", 1, {"sengoku.json:1:", "[stage-disagrees]"});
}

TEST_CASE_FIXTURE(DrivenCharts, "the game is not run for what sweeps waive, and they share one line") {
  for (const char* name : {"sweeps/a.chart.json", "sweeps/b.chart.json"}) {
    write(name, R"({"stage": "hill", "bpm": 120, "notes": [{"beat": 8, "lane": 1}],
                    "allow": ["autoplay", "unbeatable-rival", "unused-lane", "empty-section"]})");
  }
  expect("driver.chart, G.broken = nil, true", 0, {"sweeps: 2 charts, whose waivers hide 4 findings"});
  expect("G.broken = true", 2, {"was run"});
}

TEST_CASE_FIXTURE(DrivenCharts,
                  "a finding about the game file does not bring generated charts out of their line") {
  for (const char* name : {"sweeps/a.chart.json", "sweeps/b.chart.json", "differences/c.chart.json"}) {
    write(name, R"({"stage": "hill", "bpm": 120, "notes": [{"beat": 8, "lane": 1}],
                    "allow": ["autoplay", "unbeatable-rival", "unused-lane", "empty-section"]})");
  }
  write("sengoku.json", R"({"lua": {"driver": "driver.lua"}, "highway": {"approachSeconds": 2}})");
  const std::string out =
      expect("driver.chart = nil", 1, {"[outside-corridor]", "./differences and ./sweeps: 3 charts"});
  CHECK(out.find(".chart.json") == std::string::npos);
  write("sengoku.json",
        R"({"lua": {"driver": "driver.lua"}, "measured": {"highway": {"approachSeconds": 2}}})");
  expect("", 0, {"0 warnings"});
}

TEST_CASE_FIXTURE(DrivenCharts,
                  "a driver that plays the game's chart in place of the duel's notes is refused") {
  expect(
      "function driver.begin() notes = driver.chart() end local frame = driver.frame "
      "function driver.frame(now, ...) press(now, 1) return frame(now, ...) end",
      2, {"at beat 4 in lane 1, which the duel does not have"});
}

TEST_CASE("the stand-in games are clean, and a duplicate in a chart of theirs is not") {
  const Project project;
  project.expect(
      "cp -r " + shell_word((root() / "tests/data/games").string()) + "/[ab] . && sengoku validate a b", 0,
      {"6 charts checked: 0 errors"});
  project.expect("sed -i 's/walk    = { /&{ 0, 1 }, /' a/game/charts.lua; sengoku validate a", 1,
                 {"[duplicate-note]"});
}
