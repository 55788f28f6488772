// simulate and calibrate.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

struct Designer : Project {
  Designer() { copy_examples(); }
  const std::string simulate = "sengoku simulate charts/okehazama.chart.json ";
};

}  // namespace

TEST_CASE_FIXTURE(Designer,
                  "the same seed gives the same bytes whatever the jobs, and another seed does not") {
  const std::string command = simulate + "--plays 50 --fps 30,game --jitter-ms 2 --format json";
  const std::string once = expect(command + " --jobs 1", 0);
  CHECK(expect(command + " --jobs 5", 0) == once);
  CHECK(expect(command + " --seed 2", 0) != once);
}

TEST_CASE_FIXTURE(Designer, "saved plays replay to the same figures") {
  const Json summary = json(
      simulate + "--plays 3 --hitches 6 --stalls 2 --latency-ms 20 --calibration-ms 15 --save some/where")[0];
  std::vector<double> scores;
  for (const Json& play : json("cd some; sengoku replay where")) scores.push_back(play["score"]);
  REQUIRE(scores.size() == 3);
  std::sort(scores.begin(), scores.end());
  CHECK(summary["score"]["p50"] == scores[1]);
  CHECK(summary["score"]["p5"].get<double>() == doctest::Approx(0.9 * scores[0] + 0.1 * scores[1]));
  CHECK(summary["score"]["mean"].get<double>() == doctest::Approx((scores[0] + scores[1] + scores[2]) / 3));
}

TEST_CASE_FIXTURE(Designer,
                  "a trait alone starts from a flawless player, and with a preset changes only that trait") {
  CHECK(json(simulate + "--plays 5 --spread-ms 0")[0]["accuracy"]["p5"] == 1);
  expect(simulate + "--plays 5 --player novice --bias-ms 0", 0,
         {"custom (a model, not a measurement)", "at 2 notes a second, lets 20%"});
  const Json absent = json(simulate + "--plays 5 --skip 1")[0];
  CHECK(absent["meanOffsetMs"]["mean"].is_null());
  CHECK(absent["wonShare"] == 0);
  CHECK(json("sengoku simulate charts/starved.chart.json --plays 5")[0]["starvedShare"] == 1);
}

TEST_CASE_FIXTURE(Designer, "a plain normal player's figures are those of 1.0.0") {
  const Json plain = json(simulate + "--plays 20 --spread-ms 28 --skip 0.015 --let-go 0.05")[0];
  CHECK(plain["score"]["mean"] == 1821530);
}

TEST_CASE_FIXTURE(Designer,
                  "the hardest section is the densest whatever the seed, and none for an even player") {
  for (const std::string seed : {"1", "2", "3"}) {
    expect(simulate + "--plays 100 --seed " + seed, 0, {"hardest section  climax ("});
    expect(simulate + "--plays 100 --spread-ms 28 --seed " + seed, 0,
           {"none stands out by more than chance"});
  }
}

TEST_CASE_FIXTURE(Project, "a duel's shares, its time and the health left are reported") {
  write("sengoku.json", R"({"rules": {"rivalHealth": 6, "playerHealth": 8}})");
  const Json flawless = json("sengoku simulate a.chart.json --player flawless --plays 3")[0];
  CHECK(flawless["wonShare"] == 1);
  CHECK(std::abs(flawless["decidedAtSeconds"]["p50"].get<double>() - 3) < 0.03);
  CHECK(flawless["playerHealth"]["mean"] == 8);
  CHECK(flawless["rivalHealth"]["mean"] == 0);
  // Two hits win, and two misses lose.
  const Json careless = json("sengoku simulate a.chart.json --skip 0.5 --plays 1000")[0];
  CHECK(std::abs(careless["lostShare"].get<double>() - 0.25) < 0.05);
  CHECK(std::abs(careless["undecidedShare"].get<double>() - 0.5) < 0.05);
}

TEST_CASE_FIXTURE(Designer,
                  "a folder is one table from easiest to hardest, and a bad chart does not stop it") {
  write("charts/mis-named-chart.json", "{}");
  write("charts/broken.chart.json", "{");
  write("charts/z.chart.json", R"({"bpm": 60, "notes": [{"beat": 4, "lane": 1}]})");
  const std::string text =
      expect("sengoku simulate charts --plays 20 --html all.html", 2,
             {"5 charts, from easiest to hardest", "broken.chart.json", "mis-named-chart.json"});
  CHECK(text.find("z.chart.json") < text.find("okehazama"));
  check_contains(read("all.html"), "1 could not be read");
  std::vector<double> accuracies;
  for (const Json& line : json("sengoku simulate charts --plays 20", 2)) {
    if (line.contains("accuracy")) accuracies.push_back(line["accuracy"]["mean"]);
  }
  CHECK(accuracies.size() == 5);
  CHECK(std::is_sorted(accuracies.rbegin(), accuracies.rend()));
}

TEST_CASE_FIXTURE(Project, "a project's sweeps are simulated only when they are named") {
  write("sweeps/b.chart.json", read("a.chart.json"));
  write("differences/c.chart.json", read("a.chart.json"));
  expect("sengoku simulate . --plays 2", 0, {"leaving out 2 charts in sweeps", "a.chart.json: 120 BPM"});
  expect("sengoku simulate sweeps --plays 2", 0, {"sweeps/b.chart.json: 120 BPM"});
}

TEST_CASE_FIXTURE(Project, "a stage's own rules count, and a knock-out leaves later notes out") {
  write("sengoku.json", R"({"rules": {"knockOut": "either", "playerHealth": 100, "missDamage": 4,
      "windows": [{"name": "HIT", "seconds": 0.1, "score": 1000, "accuracy": 1, "damage": 3}]},
      "stages": [{"id": "s", "bpm": 120, "rules": {"rivalHealth": 3}}]})");
  const Json line = json("sengoku simulate a.chart.json --stage s --player flawless --plays 2")[0];
  CHECK(line["wonShare"] == 1);
  CHECK(line["score"]["mean"] == 1000);
  CHECK(line["accuracy"]["mean"] == 1);
}

TEST_CASE_FIXTURE(Project, "a game's folder stands for the charts in its Lua too") {
  write("game/sengoku.json", R"({"lua": {"driver": "driver.lua"}})");
  write("game/driver.lua", R"(return {
    stages = function() return {{id = "slow", bpm = 60}, {id = "fast", bpm = 900}} end,
    chart = function()
      local notes = {}
      for i = 1, 40 do notes[i] = {beat = 30 + i, lane = i % 4 + 1} end
      return notes
    end,
    begin = error, frame = error, finish = error})");
  const std::string text =
      expect("sengoku simulate game --plays 20", 0, {"2 charts", "driver.lua (stage fast)"});
  CHECK(text.find("(stage slow)") < text.find("(stage fast)"));
  CHECK(json("sengoku simulate game --plays 2 --stage fast")[0]["stage"] == "fast");
  expect("sengoku simulate game --stage fast --save plays", 2, {"needs a chart file"});
  write("game/sengoku.json", "{}");
  expect("sengoku simulate game", 2, {"no chart to simulate"});
}

TEST_CASE_FIXTURE(Project, "a run that simulates nothing leaves no stale page") {
  expect("sengoku simulate a.chart.json --plays 2 --html a.html", 0);
  expect("sengoku simulate absent.chart.json --html a.html", 2);
  CHECK_FALSE(std::filesystem::exists(*this / "a.html"));
}

TEST_CASE_FIXTURE(Project, "an editor's file stands for each of its difficulties") {
  write("two.sm",
        "#BPMS:0=120;#NOTES:dance-single::Hard:9::0000\n0000\n0000\n0000,1100\n0011\n1100\n0011;"
        "#NOTES:dance-single::Easy:1::0000\n0000\n0000\n0000,1000\n0000\n0000\n0000;");
  const Json lines = json("sengoku simulate two.sm --player novice --plays 200");
  REQUIRE(lines.size() == 2);
  CHECK(lines[0]["difficulty"] == "Easy");
  CHECK(json("sengoku simulate two.sm --difficulty hard --plays 2")[0]["notes"] == 8);
  expect("sengoku simulate two.sm --save plays", 2, {"--save takes one chart"});
}

TEST_CASE_FIXTURE(Project, "--set shows the same plays before and after") {
  write("sengoku.json", R"({"rules": {"rivalHealth": 6}})");
  const std::string command =
      "sengoku simulate a.chart.json --player flawless --plays 3 --set rules.rivalHealth=7";
  expect(command + " --set rules.windows[0].score=10", 0,
         {"100.0% -> 0.0% won", "2,500 -> 520", "rules.rivalHealth: 6 -> 7"});
  const Json line = json(command)[0];
  CHECK(line["undecidedShare"] == 1);
  CHECK(line["before"] == json("sengoku simulate a.chart.json --player flawless --plays 3")[0]);
  expect(command + " --set rules.rivalHealth=8", 2, {"set twice"});
  expect(command + " --set rules.rivalHelth=8", 2, {"rules.rivalHealth"});
  expect(command + " --save plays", 2, {"no --set"});
}

TEST_CASE_FIXTURE(Project, "--save writes nothing if any one play would replace another") {
  const std::string command = "sengoku simulate a.chart.json --plays 3 --save plays --fps ";
  expect(command + "60", 0);
  expect(command + "60", 0);
  const std::string first = read("plays/a-60fps-0001.replay.json");
  expect(command + "30,60 --seed 2", 2, {"--force"});
  CHECK_FALSE(std::filesystem::exists(*this / "plays/a-30fps-0001.replay.json"));
  CHECK(read("plays/a-60fps-0001.replay.json") == first);
  expect(command + "30,60 --seed 2 --force", 0);
  CHECK(read("plays/a-60fps-0001.replay.json") != first);
}

TEST_CASE_FIXTURE(Designer, "calibrate finds a late player, and replay with its answer is centred") {
  expect(simulate + "--plays 3 --spread-ms 20 --bias-ms 170 --fps 144 --calibration-ms 10 --save late", 0);
  const double answer = json("sengoku calibrate late")[0]["calibrationSeconds"];
  CHECK(std::abs(answer - 0.17) < 0.002);
  expect("sengoku replay late --max-mean-offset-ms 2 --calibration-ms " + std::to_string(1000 * answer), 0);
}

TEST_CASE_FIXTURE(Project, "with too few hits, calibrate gives no answer") {
  CHECK(json("sengoku calibrate .", 1)[0]["calibrationSeconds"].is_null());
  expect("sengoku calibrate .", 1, {"too few hits"});
}
