// `learn`, through the real program, on the generated games.
#include <doctest/doctest.h>

#include <map>

#include "support/project.hpp"

using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

struct Learner : Project {
  void take(const std::string& game) const {
    fs::copy(root() / "tests/data/games" / game, *this / "g", fs::copy_options::recursive);
  }

  void change(const std::string& file, const std::string& from, const std::string& to) const {
    std::string text = read("g/" + file);
    REQUIRE(text.find(from) != std::string::npos);
    write("g/" + file, text.replace(text.find(from), from.size(), to));
  }

  /// Only the first stage, which is three times as quick to learn.
  void keep_one_stage() const { change("sengoku_driver.lua", "  return stages\n", "  return {stages[1]}\n"); }

  std::map<std::string, Json> rules() const {
    std::map<std::string, Json> rows;
    const Json all = json("sengoku rules g")[0];
    for (const Json& row : all["settings"]) rows[row["key"]] = {row["value"], row["source"]};
    return rows;
  }

  static Json measured(const Json& value) { return {value, "measured"}; }

  Json layers() const { return Json::parse(read("g/sengoku.json"), nullptr, true, true)["test"]["layers"]; }

  /// Each of the game's regressions must fail, and none of its harmless changes.
  void check_changes() const {
    expect("sengoku test g --update && sengoku validate g", 0);
    const Json changes = Json::parse(read("g/changes.json"));
    for (const auto& [kind, list] : changes.items()) {
      for (const Json& each : list) {
        const std::string before = read("g/" + each["file"].get<std::string>());
        change(each["file"], each["old"], each["new"]);
        CHECK_MESSAGE(run("sengoku validate g && sengoku test g").status == (kind == "harmless" ? 0 : 1),
                      each["name"].dump());
        write("g/" + each["file"].get<std::string>(), before);
      }
    }
  }
};

}  // namespace

TEST_CASE_FIXTURE(
    Learner,
    "learn measures game a as it was typed, keeps what a person wrote, and catches its regressions") {
  take("a");
  fs::remove(*this / "g/scoring.lua");
  write("g/sengoku.json", "{\n  // Ours.\n  \"lua\": {\"driver\": \"sengoku_driver.lua\"} /* Too. */\n}\n");
  expect("cd g && sengoku learn", 0,
         {"eats its lane's next press", "differences/score.replay.json", "scoring.lua"});
  CHECK(read("g/sengoku.json")
            .starts_with("{\n  // Ours.\n  \"lua\": {\"driver\": \"sengoku_driver.lua\"}, /* Too. */\n"));
  CHECK(layers() == Json{"clock", "judgements", "pool"});
  CHECK(Json::parse(read("g/differences/score.replay.json"))["inputs"].size() <= 2);
  CHECK(read("g/sengoku.json").find(R"("rivalHealth": 1300)") != std::string::npos);
  check_changes();
  change("game/conductor.lua", "if t >= h.note.endTime then", "if t >= h.note.endTime and lane < 4 then");
  expect("sengoku test g/sweeps/okehazama-long-holds-kept.replay.json", 1, {"lane 4"});

  change("sengoku.json", R"("lua": {"driver": "sengoku_driver.lua"},)", "");
  auto rows = rules();
  CHECK(rows["rules.missAfter"] == measured(0.18));
  CHECK(rows["rules.pick"] == measured("front"));
  CHECK(rows["rules.order"] == measured("lane-by-lane"));
  CHECK(rows["rules.holdTickBeats"] == measured(0.5));
  CHECK(rows["clock.countInBeats"] == measured(4));
  CHECK(rows["highway.approachSeconds"] == measured(16.0 / 12));
  CHECK(rows["rules.holdScore"][1] == "assumed");
}

TEST_CASE_FIXTURE(Learner,
                  "with its scoring script, game b agrees on every layer; learning again changes nothing") {
  take("b");
  keep_one_stage();
  write("g/sengoku.json", R"({"lua": {"driver": "sengoku_driver.lua", "scoring": "scoring.lua"}})");
  expect("sengoku learn g", 0);
  CHECK(layers() == Json{"clock", "judgements", "pool", "score"});
  auto rows = rules();
  CHECK(rows["rules.windows[].seconds"] == measured({0.045, 0.09, 0.14}));
  CHECK(rows["rules.roundToSeconds"] == measured(0.001));
  CHECK(rows["rules.calibrationSign"] == measured("added"));
  CHECK(rows["rules.regrabSeconds"] == measured(0.08));
  check_changes();

  fs::remove(*this / "g/sweeps/okehazama-walk-1.replay.json");
  const std::string before = read("g/sengoku.json");
  expect("sengoku learn g", 0, {"stay as they are"});
  CHECK(read("g/sengoku.json") == before);
  CHECK(!fs::exists(*this / "g/sweeps/okehazama-walk-1.replay.json"));
}

TEST_CASE_FIXTURE(Learner,
                  "a quirk beyond the model is shrunk to a few notes, and a wrong value is pointed out") {
  take("a");
  keep_one_stage();
  change("game/core.lua", "SHIN = 0.090", "SHIN = 0.085");
  change("game/conductor.lua", "  if not j then ST.bus",
         "  if j == \"KA\" and lane == 3 then j = \"SHIN\" end\n  if not j then ST.bus");
  change("sengoku_driver.lua", "pressed.Escape = not pressed.Escape", "pressed.P = true");
  write("g/sengoku.json", R"({"lua": {"driver": "sengoku_driver.lua"}, "highway": {"tapSlots": 12}})");
  expect("sengoku learn g", 0,
         {"rules.windows[1].seconds is 0.085, where the game's notes say 0.09",
          "highway.tapSlots is set to 12, but the game has 10", "a pause does not stop the song"});
  CHECK(read("g/sengoku.json").find("\"judgements\"") == std::string::npos);
  CHECK(Json::parse(read("g/differences/judgements.chart.json"))["notes"].size() <= 2);
  expect("sengoku test g --update && sengoku validate g", 0);
}

TEST_CASE_FIXTURE(Learner, "a game whose damage scales with the chart is learned too, its healths included") {
  take("a");
  keep_one_stage();
  change("game/conductor.lua", "S.rivalHealth - n)", "S.rivalHealth - n * 200 / #notes)");
  change("game/conductor.lua", "if S.playerHealth <= 0 then",
         "if S.rivalHealth <= 0 then finish('victory') elseif S.playerHealth <= 0 then");
  const Json learned = json("sengoku learn g")[0];
  CHECK(learned["measured"]["rules.rivalHealth"] == 500);
  CHECK(learned["measured"]["clock.snapSeconds"] == 0.08);
  CHECK(layers() == Json{"clock", "judgements", "pool"});
}

TEST_CASE_FIXTURE(Learner, "a driver that presses the wrong keys is refused, and nothing is written") {
  take("a");
  change("sengoku_driver.lua", "ST.RULES.keys[event.lane]", "({'D', 'J', 'F', 'K'})[event.lane]");
  expect("sengoku learn g", 2, {"a note in lane 2 that is pressed exactly on time is not hit"});
  CHECK(!fs::exists(*this / "g/sweeps"));
}

TEST_CASE_FIXTURE(Project, "from logs alone, learn measures what they pin down and leaves the rest assumed") {
  expect("sengoku learn .", 2, {"nothing to learn from"});
  write("truth.json", R"({"rules": {"pick": "nearest", "holdScore": 75, "comboStep": 10, "maxMultiplier": 3,
    "windows": [{"name": "KIWAMI", "seconds": 0.04, "score": 300}, {"name": "SHIN", "seconds": 0.09}, {"name": "KA", "seconds": 0.12}]}})");
  Json notes = Json::array();
  for (int i = 0; i < 240; ++i)
    notes.push_back(
        {{"beat", 4 + i * 0.4}, {"lane", i % 8 == 7 ? 4 : 1 + i / 3 % 3}, {"length", i % 8 == 7 ? 1 : 0}});
  write("logs/c.chart.json", Json{{"bpm", 143}, {"notes", notes}}.dump());
  expect(
      "sengoku simulate logs/c.chart.json --game truth.json --plays 12 --spread-ms 50 --skip 0.04 --let-go "
      "0.3 --save logs",
      0);
  for (const Json& result : json("sengoku replay logs --game truth.json --notes")) {
    Json log = Json::parse(read(result["file"].get<std::string>()));
    for (const char* key : {"judgements", "score", "maxCombo", "accuracy"})
      log["observed"][key] = result[key];
    write(result["file"].get<std::string>(), log.dump());
  }
  const Json learned = json("sengoku learn logs")[0];
  const Json& values = learned["measured"];
  CHECK(values["rules.windows[0].seconds"] == 0.04);
  CHECK(values["rules.windows[2].seconds"] == 0.12);
  CHECK(values["rules.pick"] == "nearest");
  CHECK(values["rules.windows[0].score"] == 300);
  CHECK(values["rules.holdScore"] == 75);
  CHECK(values["rules.comboStep"] == 10);
  CHECK(!values.contains("rules.calibrationSign"));
  CHECK(!values.contains("highway.approachSeconds"));
  CHECK(learned["unsettled"].dump().find("play with a calibration") != std::string::npos);
  expect("sengoku test logs --update", 0);
}
