// test and init.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

struct Suite : Project {
  Suite() { expect("sengoku test . --update", 0, {"1 created"}); }
};

/// What the recorder writes in the stand-in game.
struct Recorded : Project {
  void record(const std::string& plant, const std::string& lua = "lua5.4") const {
    expect("rm -rf game; mkdir game; " + lua + " " + shell_word((root() / "tests/lua/record.lua").string()) +
               " game " + plant,
           0);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Project, "a missing golden fails, and no log at all cannot run") {
  expect("sengoku test .", 1, {"this golden is missing"});
  expect("rm a.replay.json; sengoku test .", 2, {"nothing to check"});
}

TEST_CASE_FIXTURE(Suite, "a golden is versioned, has a note a line, and is the same wherever it is made") {
  const std::string golden = read("a.expected.json");
  CHECK(Json::parse(golden)["format"] == "sengoku-expected/1");
  check_contains(golden,
                 "\n"
                 R"(      {"beat": 6, "lane": 2, "result": "SHIN", "offsetMs": 60.000, "hold": "completed"})"
                 "\n");
  expect(
      "mkdir b; cp a.chart.json a.replay.json b; sengoku test $PWD/b --update && cmp a.expected.json "
      "b/a.expected.json",
      0);
}

TEST_CASE_FIXTURE(Suite,
                  "a failure names the note, its press, the edge, the totals and the setting that changed") {
  write(
      "sengoku.json",
      R"({"rules": {"windows": [{"name": "KIWAMI", "seconds": 0.008}, {"name": "SHIN", "seconds": 0.05}, {"name": "KA", "seconds": 0.14}]}})");
  expect("sengoku test .", 1,
         {"beat 4, lane 1: KIWAMI -> SHIN",
          "pressed at 2.0100 s, offset +10.000 ms: 2.000 ms outside the edge of KIWAMI",
          ">   2.0000 s  tap on beat 4", "1 more note differs", "score: 2100 -> 1400",
          "rules.windows[0].seconds: 0.045 -> 0.008"});
  expect("sengoku test . --update && sengoku test .", 0, {"1 updated", "score: 2100 -> 1400"});
}

TEST_CASE_FIXTURE(Suite, "a changed chart is named") {
  expect("sed -i 's/\"beat\": 4/\"beat\": 5/' a.chart.json; sengoku test .", 1,
         {"KIWAMI -> not in the chart", "the chart's notes"});
}

TEST_CASE_FIXTURE(Suite,
                  "a change that changes no result fails nothing, and --update leaves the golden alone") {
  write("sengoku.json", R"({"rules": {"missDamage": 9}})");
  expect(
      "sed -i 's/$/\\r/' a.expected.json; cp a.expected.json before; sengoku test . && sengoku test . "
      "--update && cmp before a.expected.json",
      0);
}

TEST_CASE_FIXTURE(Suite, "a golden with anything taken out fails") {
  for (const char* edit :
       {"/maxCombo/d", "/\"beat\": 4/d", "s/, \"offsetMs\": 10.000//", "s/10.000/10.002/"}) {
    expect("sengoku test . --update && sed -i " + shell_word(edit) + " a.expected.json && sengoku test .", 1);
  }
}

TEST_CASE_FIXTURE(Suite, "--update mends a damaged golden, and keeps off a later version's") {
  expect("echo '<<<<<<<' >> a.expected.json; sengoku test .", 2);
  expect("sengoku test . --update", 0, {"could not be read"});
  expect("sed -i s,expected/1,expected/2, a.expected.json; sengoku test . --update", 2, {"later version"});
  check_contains(read("a.expected.json"), "expected/2");
}

TEST_CASE_FIXTURE(Suite, "a golden remembers --fps and --chart") {
  write("logs/b.replay.csv", "time,lane\n2,1\n");
  expect("sengoku test logs --update --fps game --chart a.chart.json", 0);
  check_contains(read("logs/b.expected.json"), R"("options": {"chart": "../a.chart.json", "fps": "game"})");
  expect("cd logs && sengoku test . && sengoku test . --update", 0);
  expect("sengoku test logs --fps 30", 1, {"offset", "this run's flags"});
}

TEST_CASE_FIXTURE(Suite, "a golden without its log fails, and two logs cannot share one") {
  expect("cp a.expected.json gone.expected.json; sengoku test .", 1,
         {"gone.expected.json: error: this golden has no log"});
  expect("cp a.replay.json gone-replay.json; sengoku test .", 1, {"gone-replay.json"});
  write("a.replay.csv", "time,lane\n");
  expect("sengoku test . --update", 2, {"would share its golden"});
}

TEST_CASE_FIXTURE(
    Suite, "a plain CSV with a golden is part of its folder's suite, and takes no other log's golden") {
  write("b.csv", "time,lane\n2,1\n");
  expect("sengoku test b.csv --chart a.chart.json --update; echo 3,2 >> b.csv; sengoku test .", 1,
         {"1 passed, 1 failed"});
  expect("cp b.csv a.csv; sengoku test a.csv --update", 2, {"would share its golden with a.replay.json"});
}

TEST_CASE_FIXTURE(Suite, "a log's keys are the ones that it was recorded with") {
  write(
      "a.replay.json",
      R"({"settings": {"rules": {"keys": ["K", "J", "F", "D"]}}, "inputs": [{"time": 2.01, "key": "K"}, {"time": 3.06, "key": "J"}]})");
  expect("sengoku test .", 0);
}

TEST_CASE_FIXTURE(Suite, "a real XML parser reads the JUnit file, whatever the logs are called") {
  write("<a> & \"b\"\x01\xFF 桶.replay.json", R"({"chart": "a.chart.json", "inputs": []})");
  write("bad.replay.json", "\x02");
  expect("sengoku test . --junit out.xml", 2);
  expect(
      "/usr/bin/python3 -X utf8 -c 'import xml.etree.ElementTree as E; s = "
      "E.parse(\"out.xml\").getroot()[0]; print(s.attrib, s[0].get(\"name\"), s[0][0].tag)'",
      0, {"'tests': '3', 'failures': '1', 'errors': '1'", "./<a> & \"b\"\\x01\uFFFD 桶.replay.json failure"});
}

TEST_CASE_FIXTURE(Suite, "the JUnit file has only what Jenkins' schema allows, and never outlives its run") {
  expect("sengoku test . --junit out.xml", 0);
  check_contains(read("out.xml"), R"(<testsuites name="sengoku" tests="1" failures="0" errors="0">)");
  expect("sengoku test - --junit out.xml < a.replay.json", 2, {"standard input"});
  expect("test ! -e out.xml", 0);
}

TEST_CASE_FIXTURE(Suite, "in GitHub's format the log is readable too, and paths start from the checkout") {
  expect(
      "mkdir sub; mv a.* sub; cd sub; sed -i s/2100/2000/ a.expected.json; GITHUB_WORKSPACE=$(dirname $PWD) "
      "sengoku test . --format github",
      1, {"::error file=sub/a.expected.json,", "error: score: 2000 -> 2100 [golden]"});
  expect(
      "cd sub; cp a.expected.json ::warning::x.expected.json; sengoku test $PWD . --format github | grep -c "
      "'^::warning'",
      1, {"0"});
}

TEST_CASE_FIXTURE(Suite, "a log is tested once, however many paths lead to it") {
  expect("sengoku test . ./ $PWD a.replay.json", 0, {"1 passed, 0 failed", "the game was not run"});
}

TEST_CASE_FIXTURE(Suite, "a flag of one log is refused for many, and one that is remembered is shown") {
  write("b.replay.csv", "time,lane\n2,1\n");
  expect("sengoku test . --update --chart a.chart.json", 2, {"--chart a.chart.json belongs to one log"});
  expect("test ! -e b.expected.json && sengoku test b.replay.csv --update --chart a.chart.json --fps 30", 0);
  expect("sengoku test .", 0,
         {"with --chart a.chart.json --fps 30, as its golden remembers: ./b.replay.csv"});
}

TEST_CASE_FIXTURE(Project, "--update mends a golden that is cut off, and keeps its options") {
  expect(
      "sengoku test . --update --fps 30 && cp a.expected.json whole && head -c 200 whole > a.expected.json",
      0);
  expect("sengoku test .", 2);
  expect("sengoku test . --update && cmp whole a.expected.json", 0);
}

TEST_CASE_FIXTURE(Project,
                  "a play that judged nothing gets no golden, and a doubtful one gets replay's warnings") {
  write("a.replay.json", R"({"frames": [[0, 0], [1, 1]], "inputs": []})");
  expect("sengoku test . --update", 2, {"judged no note"});
  expect("test ! -e a.expected.json", 0);
  write("a.replay.json", R"({"frames": [[0, 0], [2.5, 2.5]], "inputs": []})");
  expect("sengoku test . --update", 0, {"the log has no inputs", "stops early"});
  expect("sengoku test . --strict", 1);
  expect("mkdir sweeps; mv a.* sweeps; cd sweeps; sengoku test . --strict", 0);
}

TEST_CASE_FIXTURE(Suite, "nothing is counted as compared with the game that was not") {
  const auto observe = [&](const char* observed) {
    Json log = Json::parse(read("a.replay.json"));
    log["observed"] = Json::parse(observed);
    write("a.replay.json", log.dump());
  };
  for (const char* empty : {"{}", R"({"pool": {}})", R"({"luck": 3})"}) {
    observe(empty);
    expect("sengoku test .", 2, {"observed is empty"});
  }
  observe(R"({"score": 2100, "max_combo": 9})");
  expect("sengoku test .", 2, {"did you mean \"maxCombo\"?"});
  observe(R"({"score": 2100, "combo": 9, "pool": {"peak": [1, 2]}})");
  CHECK(json("sengoku test .")[0]["comparedWithGame"] == true);
  for (const std::string layers : {"[]", R"(["pool"])"}) {
    write("sengoku.json", R"({"test": {"layers": )" + layers + "}}");
    CHECK(json("sengoku test .")[0]["comparedWithGame"] == false);
  }
}

TEST_CASE_FIXTURE(Suite, "a golden may lack only the figures that a later release added, and says so") {
  expect("sed -i /duelEnded/d a.expected.json; sengoku test . --strict", 0, {"could hold more (duelEnded)"});
  expect("sengoku test . --update && grep -q duelEnded a.expected.json", 0, {"it now holds duelEnded"});
  expect("sed -i '/duelEnded/s/false/true/' a.expected.json; sengoku test .", 1,
         {"duelEnded: true -> false"});
}

TEST_CASE_FIXTURE(Project, "the project that 1.0.0's init wrote still passes, and catches every mutant") {
  const std::string old = shell_word((root() / "tests/data/project-1.0.0").string());
  expect("sengoku test --strict --mutate " + old, 0,
         {"12 passed, 0 failed", " 0 survived", "the game was not run"});

  write("sengoku.json", "{}");
  const Json lines = json("sengoku test . --update > /dev/null; sengoku test --mutate . " + old, 1);
  REQUIRE(lines.size() == 15);
  CHECK_MESSAGE(lines[13]["survivors"].empty() != lines[14]["survivors"].empty(),
                "one game's sweeps are no help to another");
}

TEST_CASE_FIXTURE(Project,
                  "a count-in and a pause in the game's own song times give one verdict in every command") {
  write("a.chart.json", R"({"bpm": 120, "notes": [{"beat": 0, "lane": 1}, {"beat": 2, "lane": 2}]})");
  write(
      "a.replay.json",
      R"({"beginsAt": 49, "frames": [[50, null, -1], [51, 0, 0], [51.5, 0.5, 0.5], [55, 0.5, 0.5], [55.5, 1, 1]],
    "inputs": [{"time": 50, "lane": 1}, {"time": 55.5, "lane": 2}],
    "observed": {"judgements": [{"beat": 0, "lane": 1, "result": "MISS"}, {"beat": 2, "lane": 2, "result": "KIWAMI"}]}})");
  write("sengoku.json", R"({"test": {"layers": ["judgements"]}})");
  expect("sengoku test . --update", 0, {"own record: 1 log"});
  for (const Json& result :
       {json("sengoku replay . --notes")[0], Json::parse(read("a.expected.json"))["result"]}) {
    CHECK(result["judgements"][0]["result"] == "MISS");
    CHECK(result["judgements"][1]["result"] == "KIWAMI");
  }
}

TEST_CASE_FIXTURE(Project, "a report can be pasted in as observed") {
  Json log = Json::parse(read("a.replay.json"));
  log["observed"] = json("sengoku replay . --notes")[0];
  write("a.replay.json", log.dump());
  expect("sengoku test . --update", 0, {"the game's own record: 1 log"});
  expect("sengoku test . --update --calibration-ms 30",
         0);  // Which changes the golden, and not the game's record.
  log["observed"]["judgements"].erase(1);
  write("a.replay.json", log.dump());
  expect("sengoku test .", 1, {"not listed -> SHIN"});
}

TEST_CASE_FIXTURE(Project,
                  "the clock starts from the game's own first song time, and is held to a microsecond") {
  write("a.replay.json", R"({"inputs": [], "frames": [[0, null, 0], [1, 0.5, 0.51], [3, 0.5, 2.5100009]]})");
  expect("sengoku test . --update", 0);
  expect("sed -i s/5100009/5100011/ a.replay.json; sengoku test .", 1, {"frame 2 (now 3)", "[clock]"});
}

TEST_CASE_FIXTURE(Recorded, "the recorder's log agrees with an honest stand-in, under every Lua") {
  for (const char* lua : {"lua5.1", "lua5.4", "luajit"}) {
    record("none", lua);
    CHECK(json("sengoku test game --update --strict")[0]["comparedWithGame"] == true);
  }
}

TEST_CASE_FIXTURE(
    Recorded,
    "a planted difference is caught at its layer with its setting named, and --update does not hide it") {
  const std::vector<std::array<std::string, 4>> plants{
      {"nudge", "clock", "clock.nudge", "the judgements agree"},
      {"window", "judgements", "rules.windows[].seconds", "SHIN -> KIWAMI"},
      {"pick", "judgements", "rules.pick", "with rules.pick set to \"nearest\", the judgements agree"},
      {"slots", "pool", "highway.tapSlots", "pool.starved"},
      {"score", "score", "rules.holdScore", R"("test": {"layers": ["clock", "judgements", "pool"]})"}};
  for (const std::array<std::string, 4>& plant : plants) {
    record(plant[0]);
    CHECK(json("sengoku test game --update", 1)[0]["layer"] == plant[1]);
    expect("sengoku test game", 1, {plant[2], plant[3]});
  }
  expect(
      R"(sed -i '1s/{/{"test": {"layers": ["clock", "judgements", "pool"]},/' game/sengoku.json; sengoku test game)",
      0, {"left out of comparisons with the game: score"});
}

TEST_CASE_FIXTURE(
    Recorded, "a log is compared with the game under its own settings, which are named where they differ") {
  record("none");
  Json game = Json::parse(read("game/sengoku.json"));
  game["rules"]["windows"][0]["seconds"] = 0.02;
  write("game/sengoku.json", game.dump());
  expect("sengoku test game --update", 0, {"rules.windows[0].seconds: 0.045 -> 0.02"});
  expect("sengoku test game --strict", 1);
}

TEST_CASE_FIXTURE(
    Project,
    "a new project passes, fails on a narrowed window, and leaves no mutant alive until its sweeps go") {
  expect("sengoku init new && cd new && sengoku validate . --strict && sengoku test . --strict --mutate", 0,
         {" 0 survived", "highway.noteSpeed"});
  expect("cd new; sengoku export charts/example.chart.json -o charts/example.lua --check", 0);
  expect("sed -i s/0.045/0.04/ new/sengoku.json; sengoku test new", 1, {"KIWAMI -> SHIN"});
  expect("sengoku test new --mutate", 1, {"no verdict until the suite passes"});
  expect("sengoku test new --update && sengoku test new --mutate", 0, {" 0 survived"});
  expect("rm -r new/sweeps; sengoku test new --mutate", 1, {"highway.tapSlots +1", "clock.snapSeconds"});
}

TEST_CASE_FIXTURE(Project, "the sweeps leave no mutant alive under quite other settings") {
  expect("sengoku init new", 0);
  write(
      "new/sengoku.json",
      R"({"clock": {"nudge": 0.5, "snapSeconds": 0.15, "frameSeconds": 0.0167}, "highway": {"tapSlots": 24, "holdSlots": 60, "approachSeconds": 4, "missLingerSeconds": 0.4},
    "rules": {"pick": "nearest", "missAfter": 0.22, "calibrationSeconds": 0.05, "comboStep": 100, "maxMultiplier": 8, "playerHealth": 40, "rivalHealth": 200, "holdGraceSeconds": 0.05,
              "windows": [{"name": "KIWAMI", "seconds": 0.0225}, {"name": "SHIN", "seconds": 0.07}, {"name": "KA", "seconds": 0.2}]}})");
  expect("sengoku test new/sweeps --update --mutate", 0, {" 0 survived"});
}

TEST_CASE_FIXTURE(Project, "sweeps that come after many plain logs still catch every mutant") {
  std::filesystem::copy(root() / "tests/data/project-1.0.0/sweeps", *this / "sweeps");
  write("sengoku.json", "{}");
  for (int i = 0; i < 120; ++i)
    write("plain/" + std::to_string(i) + ".replay.json",
          R"({"chart": "../a.chart.json", "inputs": [{"time": 2, "lane": 1}]})");
  expect("sengoku test plain --update --mutate", 1, {"highway.tapSlots +1"});
  expect("sengoku test plain sweeps --mutate", 0, {" 0 survived"});
}

TEST_CASE_FIXTURE(Project, "init overwrites nothing") {
  write("charts/example.chart.json", "mine");
  expect("sengoku init", 2, {"already exists"});
  CHECK(read("charts/example.chart.json") == "mine");
  expect("test ! -e sengoku.json", 0);
}
