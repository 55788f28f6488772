#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

/// Everything in `expected` is in `actual`, with numbers to a millionth.
void check_within(const Json& expected, const Json& actual) {
  const Json flat = expected.flatten();
  for (const auto& item : flat.items()) {
    const Json& ours = actual.at(Json::json_pointer(item.key()));
    const bool same = item.value().is_number() && ours.is_number()
                          ? std::abs(item.value().get<double>() - ours.get<double>()) < 1e-6
                          : item.value() == ours;
    CHECK_MESSAGE(same, item.key(), " is ", ours.dump(), ", not ", item.value().dump());
  }
}

void check_model_results(const Project& project, const std::optional<std::filesystem::path>& cases,
                         std::size_t count) {
  if (!cases) return;
  std::size_t checked = 0;
  for (const auto& each : std::filesystem::directory_iterator(*cases)) {
    const std::string path = each.path();
    CAPTURE(path);
    const Json model = Json::parse(contents(each.path() / "model-result.json"));
    std::string command = "sengoku replay --notes " + shell_word(path);
    for (const Json& flag : model.value("flags", Json::array())) command += " " + flag.get<std::string>();
    check_within(model["result"], project.json(command)[0]);
    ++checked;
  }
  CHECK(checked >= count);
}

}  // namespace

TEST_CASE_FIXTURE(Project, "the JSON result has every figure, and with --notes every judgement") {
  check_within(
      Json::parse(
          R"({"file": "a.replay.json", "notes": 2, "unjudged": 0, "counts": {"KIWAMI": 1, "SHIN": 1, "KA": 0, "MISS": 0},
    "holds": {"completed": 1, "dropped": 0}, "strayPresses": 0, "lostPresses": 0, "score": 2100, "maxCombo": 2, "accuracy": 0.85,
    "meanOffsetMs": 35, "offsetStdDevMs": 25, "duel": {"outcome": "undecided", "playerHealth": 100, "rivalHealth": 595}, "clock": {"snaps": 0},
    "pool": {"starved": false, "starvedNotes": 0, "neverShown": 0, "tapDemand": [1, 0, 0, 0], "holdDemand": [0, 1, 0, 0]},
    "judgements": [{"beat": 4, "lane": 1, "result": "KIWAMI", "offsetMs": 10, "hold": null},
                   {"beat": 6, "lane": 2, "result": "SHIN", "offsetMs": 60, "hold": "completed"}]})"),
      json("sengoku replay a.replay.json --notes")[0]);
}

TEST_CASE_FIXTURE(Project,
                  "the text report leads with accuracy, offset and the pool, and names its sources") {
  copy_examples();
  expect("sengoku replay a.replay.json | head -n 5", 0, {"85.00%", "+35.0 ms", "late", "never starved"});
  expect(
      "sengoku replay charts/starved.replay.json", 0,
      {"from beat 107.5 (drop) in lane 2", "charts/sengoku.json", "the clock is not exercised", "assumed"});
}

TEST_CASE_FIXTURE(Project, "each gate passes on its limit and fails past it") {
  expect(
      "sengoku replay . --min-accuracy 0.85 --min-score 2100 --max-mean-offset-ms 35 --max-dropped-holds 0 "
      "--no-starvation",
      0);
  for (const char* gate : {"--min-accuracy 0.851", "--min-score 2101", "--max-mean-offset-ms 34",
                           "--max-mean-offset-ms 34 --calibration-ms 70"}) {
    expect(std::string("sengoku replay . ") + gate, 1, {"failed:"});
  }
  write("b.csv", "time,lane,action\n3,2,press\n3.1,2,release\n");
  expect("sengoku replay b.csv --chart a.chart.json --max-dropped-holds 0", 1, {"1 hold was dropped"});
  write("sengoku.json", R"({"highway": {"holdSlots": 0}})");
  expect("sengoku replay . --no-starvation", 1, {"1 note starved"});
}

TEST_CASE_FIXTURE(Project, "a gate fails on a null, and on unjudged notes unless --partial") {
  write("a.replay.json", R"({"frames": [[0, 0], [2, 2]], "inputs": [{"time": 2, "lane": 1}]})");
  expect("sengoku replay .", 0, {"stops early"});
  expect("sengoku replay . --no-starvation", 1, {"1 note is unjudged"});
  expect("sengoku replay . --no-starvation --partial", 0);
  write("a.replay.json", R"({"frames": [[0, 0], [1, 1]], "inputs": []})");
  expect("sengoku replay . --min-accuracy 0 --partial", 1, {"no note was judged"});
  expect("sengoku replay . --max-mean-offset-ms 999 --partial", 1, {"no note was hit"});
}

TEST_CASE_FIXTURE(Project, "no gate passes a log with no presses, or a chart with no notes") {
  write("none.csv", "time,lane\n");
  write("none.chart.json", R"({"bpm": 120, "notes": []})");
  for (const std::string gate : {"--no-starvation", "--max-dropped-holds 0", "--min-score 0"}) {
    expect("sengoku replay none.csv --chart a.chart.json " + gate, 1, {"the log has no presses"});
    expect("sengoku replay a.replay.json --chart none.chart.json " + gate, 1, {"the chart has no notes"});
  }
}

TEST_CASE_FIXTURE(Project, "a gate fails on a figure that the log's own record contradicts") {
  Json log = Json::parse(read("a.replay.json"));
  log["observed"] = Json::parse(
      R"({"score": 870, "accuracy": 0.85, "judgements": [{"beat": 6, "lane": 2, "hold": "dropped"}]})");
  write("a.replay.json", log.dump());
  expect("sengoku replay . --min-accuracy 0.8", 0,
         {"the game had score 870 (not 2100)", "the game was not run"});
  expect("sengoku replay . --min-score 1000", 1, {"observed contradicts the model, with score 870"});
  expect("sengoku replay . --max-dropped-holds 0", 1, {"holds.dropped 1 and not 0"});
}

TEST_CASE_FIXTURE(Project, "the score's formula is called assumed even when its numbers are set") {
  write(
      "sengoku.json",
      R"({"rules": {"holdScore": 1, "comboStep": 2, "maxMultiplier": 3, "playerHealth": 4, "rivalHealth": 5, "missDamage": 6,
    "windows": [{"name": "KA", "seconds": 0.1, "score": 1, "accuracy": 1, "damage": 1}]}})");
  expect("sengoku replay .", 0, {"the score's formula is assumed"});
}

TEST_CASE_FIXTURE(Project, "many plays of one chart name the notes that are missed most") {
  for (const std::string name : {"b", "c", "sub/d"})
    write(name + ".replay.csv", name == "b" ? "time,lane\n1,4\n" : "time,lane\n2,1\n");
  const std::string text =
      expect("sengoku replay . --chart a.chart.json", 0, {"beat 6, lane 2  missed in 3 of 4 plays"});
  CHECK(text.find("beat 4, lane 1") == std::string::npos);
}

TEST_CASE_FIXTURE(Project, "--set shows before and after, and gates on after") {
  const std::string set = " --set 'rules.windows[0].seconds=0.005'";
  expect("sengoku replay . --min-accuracy 0.8" + set, 1,
         {"0.045 -> 0.005", "85.00% -> 70.00%", "2,100 -> 1,700"});
  const Json result = json("sengoku replay ." + set)[0];
  CHECK(result["score"] == 1700);
  CHECK(result["before"]["score"] == 2100);
  expect("cp a.replay.json b.replay.json; sengoku replay . --chart a.chart.json" + set, 0,
         {"4,200 -> 3,400"});
}

TEST_CASE_FIXTURE(Project,
                  "a file that was nearly a log is named, and a run that read nothing leaves no page") {
  expect("cp a.replay.json 'a.replay (1).json'; sengoku replay . --html out.html", 0, {"a.replay (1).json"});
  expect("sengoku replay missing.replay.json --html out.html", 2);
  expect("test ! -e out.html", 0);
}

TEST_CASE_FIXTURE(Project, "a long trace is streamed as one line of JSON") {
  Json chart{{"bpm", 600}};
  for (int i = 0; i < 21'000; ++i) chart["notes"].push_back({{"beat", i}, {"lane", 1 + i % 4}});
  write("a.chart.json", chart.dump());
  expect(
      "sengoku replay . --notes --trace --format json > out; wc -l < out; grep -o '\"beat\":20999,' out | wc "
      "-l; tail -c 4 out",
      0, {"1\n3\n}]}\n"});
}

TEST_CASE_FIXTURE(Project, "a folder goes in path order, a bad file stops no other, and exit 2 wins over 1") {
  write("0.replay.json", "{\n\"inputs\": 3}");
  write("sub/b.replay.json", R"({"chart": "../a.chart.json", "inputs": []})");
  write("notes.csv", "not a log");
  const Json results = json("sengoku replay . --min-score 1", 2);
  REQUIRE(results.size() == 3);
  check_contains(results[0]["error"], "0.replay.json:2:11: inputs must be a list");
  CHECK(results[1]["score"] == 2100);
  CHECK(results[2]["file"] == "./sub/b.replay.json");
  expect("sengoku replay .", 2, {"total of 2 logs"});
}

TEST_CASE_FIXTURE(Project, "the number of jobs never changes the output") {
  expect("sengoku simulate a.chart.json --plays 60 --save plays", 0);
  CHECK(expect("sengoku replay plays --jobs 1", 0) == expect("sengoku replay plays --jobs 7", 0));
}

TEST_CASE_FIXTURE(Project, "the game is --game, else the nearest in or above the chart's folder") {
  expect("mkdir -p deep/er && mv a.chart.json deep/er", 0);
  write("deep/sengoku.json", R"({"rules": {"holdScore": 1}, "stages": [{"id": "slow", "bpm": 60}]})");
  write("other.json", R"({"rules": {"holdScore": 2}})");
  const std::string command = "sengoku replay a.replay.json --chart deep/er/a.chart.json";
  CHECK(json(command)[0]["score"] == 1601);
  CHECK(json(command + " --game other.json")[0]["score"] == 1602);
  expect(command + " --stage slow", 0, {"0.00%", "authored at 120 BPM"});
  expect(command + " --stage sloww", 2, {"did you mean \"slow\"?"});
  expect("cd deep/er && sengoku rules | grep holdScore", 0, {"set by ../sengoku.json"});
  expect("sengoku rules | grep -E 'nudge.*documented|pick.*assumed' | wc -l | grep -x 2", 0);
  expect("sengoku replay a.replay.json", 2, {"a.chart.json, does not exist"});
}

TEST_CASE_FIXTURE(Project, "--trace lists each event and snap with its frame and song time") {
  write("a.replay.json", R"({"frames": [[0, 0], [1, 2]], "inputs": [{"time": 1, "lane": 1}]})");
  const Json trace = json("sengoku replay . --trace")[0]["trace"];
  REQUIRE(trace.size() == 6);
  CHECK(trace[4] == Json::parse(R"({"frame": 1, "songTime": 2, "topic": "clock.snap", "jumpMs": 1000})"));
  CHECK(trace[5]["result"] == "KIWAMI");
  expect("sengoku replay . --trace", 0, {"highway.corridor", "1      2.000000  note.hit"});
  expect("sengoku replay . --fps 60", 2, {"has its own frames"});
}

TEST_CASE_FIXTURE(Project, "bad usage is exit 2") {
  for (const char* words :
       {"", "replay", "reply .", "replay . --min-accuracy 95", "replay . --min-accuracy ''",
        "replay . --fps 0", "replay . --fps nan", "replay . --fps 2001", "replay . --latency-ms 5",
        "replay . --jobs 0", "replay . --format xml", "replay missing", "simulate a.chart.json --plays 1.5",
        "explain nothing"}) {
    expect(std::string("sengoku ") + words, 2, {"error:"});
  }
  expect("sengoku replay . --min-acuracy 1", 2, {"did you mean \"--min-accuracy\"?"});
  expect("mkdir empty && sengoku replay empty", 2, {"nothing to check"});
}

TEST_CASE_FIXTURE(Project, "the model's edge cases match note for note") {
  check_model_results(*this, root() / "tests/data/cases", 25);
}

TEST_CASE_FIXTURE(Project, "real plays with holds match the model") {
  check_model_results(*this, outside("real/plays/holds"), 6);
}

TEST_CASE_FIXTURE(Project, "real plays give the counts that their game recorded") {
  const auto folder = outside("real/plays/taps");
  if (!folder) return;
  Json results = json("sengoku replay " + shell_word(folder->string()));
  CHECK(results.size() >= 62);
  for (Json& result : results) {
    Json& counts = result["counts"];
    counts["EARLY+MISS"] = counts["EARLY"].get<int>() + counts["MISS"].get<int>();
    check_within(Json::parse(contents(std::filesystem::path(result["file"].get<std::string>()).parent_path() /
                                      "game-counts.json"))["counts"],
                 counts);
  }
}
