// validate's fixes, and what its report owns up to.
#include "support/project.hpp"

using namespace sengoku::testing;

namespace {

/// The examples, with the starving one's waiver taken away.
struct Starving : Project {
  Starving() {
    copy_examples();
    expect(R"(sed -i '/"pool-starvation",/d; s|"lane": 2},|& // mine|' charts/starved.chart.json)", 0);
  }

  const std::string chart = "charts/starved.chart.json";
  const std::string validate = "sengoku validate --no-audio ";
};

std::size_t times_in(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) ++count;
  return count;
}

/// A mistyped beat, then `count` bursts of `taps` taps.
std::string bursts(int count, int taps = 12) {
  std::string notes = R"({"beat": 4.33, "lane": 2})";
  for (int i = 0; i < count * taps; ++i) {
    const int burst = i / taps;
    notes += ",\n{\"beat\": " + std::to_string(8 + burst * 16 + i % taps * 0.25) + ", \"lane\": 1}";
  }
  return R"({"bpm": 120, "notes": [)" + notes + "]}";
}

}  // namespace

TEST_CASE_FIXTURE(Starving, "--diff shows a patch that does what --fix does, and changes nothing") {
  const std::string before = read(chart);
  write("mend.patch",
        expect(validate + chart + " --diff", 1, {"--fix would make 4 changes, keeping every note"}));
  CHECK(read(chart) == before);
  expect("patch -o patched.json " + chart + " mend.patch", 0);
  expect(
      validate + "charts --fix", 0,
      {"the tap at beat 107.5 (drop) in lane 2: moved to lane 3 [pool-starvation]", "fixed with 4 changes"});
  CHECK(read(chart) == read("patched.json"));
  CHECK(times_in(read(chart), "// mine") == times_in(before, "// mine"));
  expect(validate + "charts --diff --strict", 0);
}

TEST_CASE_FIXTURE(Starving, "--fix reports its changes as JSON, and goes through a link") {
  const Json fix =
      json("ln -s starved.chart.json charts/link.json; " + validate + "charts/link.json --fix")[0]["fix"];
  CHECK(fix["written"] == true);
  CHECK(fix["changes"][0]["was"]["lane"] == 2);
  CHECK(fix["changes"][0]["now"]["lane"] == 3);
  expect("test -L charts/link.json && " + validate + chart, 0);
}

TEST_CASE_FIXTURE(Project, "an editor's file gets the same changes, to make by hand") {
  std::string rows;
  for (int row = 0; row < 16; ++row) rows += row < 12 ? "1000\n" : "0000\n";
  const std::string text = "#OFFSET:-4;\n#BPMS:0=120;\n#NOTES:dance-single::Hard:9:0:\n" + rows + ";\n";
  write("b.sm", text);
  expect("sengoku validate b.sm --fix", 1,
         {"b.sm:14:1: the tap at beat 2.5 in lane 1: move it to lane 2", "2 changes to make by hand"});
  CHECK(read("b.sm") == text);
}

TEST_CASE_FIXTURE(Project, "errors come first, what they rest on is said once, and --all lists them all") {
  write("a.chart.json", bursts(7));
  const std::string few =
      expect("sengoku validate .", 1, {"and 2 more of [pool-starvation], which --all lists"});
  CHECK(few.find("[pool-starvation]") < few.find("[off-grid]"));
  CHECK(times_in(few, "rests on highway.approachSeconds") == 1);
  CHECK(times_in(few, "the notes would fit") == 5);
  CHECK(times_in(expect("sengoku validate . --all", 1), "error: lane 1 needs") == 7);
}

TEST_CASE_FIXTURE(Project, "the report totals the slots that would make every chart safe") {
  write("b.chart.json", bursts(1, 14));
  write("c.chart.json", bursts(1));
  expect("sengoku validate .", 1, {"2 charts can starve; 14 tap slots and 3 hold slots a lane"});
  const std::string enough = "sengoku validate . --set highway.tapSlots=14";
  expect(enough, 0,
         {"verdict FAIL -> warn, errors 1 -> 0, taps 14/10 -> 14/14", "highway.tapSlots: 10 -> 14"});
  CHECK(json(enough)[1]["before"]["findings"].size() == json(enough)[1]["findings"].size() + 1);
  expect(enough + " --fix", 2, {"cannot go with --fix"});
}

TEST_CASE_FIXTURE(Project, "the report names the game file, the rules that are off and what waivers hide") {
  expect("sengoku validate .", 0, {"game: the defaults, as no sengoku.json was found"});
  write("sengoku.json", R"({"validate": {"rules": {"overlap": "off"}}})");
  write("deep/b.chart.json", R"({"allow": ["pool-starvation"], )" + bursts(2).substr(1));
  expect("cd deep; sengoku validate .", 0,
         {"game: ../sengoku.json, which turns off overlap", "waives pool-starvation (2 findings)"});
  const Json report = json("sengoku validate deep")[0];
  CHECK(report["rulesOff"] == Json{"overlap"});
  CHECK(report["waivers"][0]["hides"] == 2);
  expect("mv sengoku.json Sengoku.json; sengoku validate .", 2, {"Sengoku.json"});
}

TEST_CASE_FIXTURE(Starving, "files that were passed over are named, but not a chart's source") {
  expect("touch 'charts/bad.chart (1).json' charts/bad-chart.json; ln -s gone charts/lost; " + validate +
             "charts",
         1, {"bad.chart (1).json", "bad-chart.json", "charts/lost", "drill.sm", "4 files passed over"});
  expect("sengoku import charts/editor/drill.sm --difficulty 1 --stage okehazama -o charts/drill.chart.json",
         0);
  expect(validate + "charts", 1, {"3 files passed over"});
}

TEST_CASE_FIXTURE(Starving, "a chart is stale once its source has changed") {
  const std::string check = validate + "charts/drill.chart.json";
  expect("sengoku import charts/editor/drill.sm --difficulty 1 --stage okehazama -o charts/drill.chart.json",
         0);
  expect(check, 0);
  expect("sed -i s/^1000/0100/ charts/editor/drill.sm; " + check, 1, {"[stale-chart]"});
  expect("rm charts/editor/drill.sm; " + check, 0, {"not compared with its source"});
}

TEST_CASE_FIXTURE(Starving,
                  "an editor's file may be as far from its stage as editors differ, and no further") {
  const std::string check = validate + "charts/editor/drill.sm --stage okehazama";
  CHECK(times_in(expect(check, 0), "[editor-offset]") == 0);
  expect("sed -i s/3.499/3.520/ charts/editor/drill.sm; " + check, 0, {"29.7 ms after", "[editor-offset]"});
}

TEST_CASE_FIXTURE(Project, "a run that reads no chart leaves no page from an earlier one") {
  expect("sengoku validate . --html page.html && test -s page.html", 0);
  expect("echo '{' > a.chart.json; sengoku validate . --html page.html", 2);
  expect("test ! -e page.html", 0);
}
