// validate, import, export and tempo.
#include "support/project.hpp"
#include "support/synth.hpp"

using namespace sengoku::testing;

namespace {

struct Examples : Project {
  Examples() { copy_examples(); }
};

/// A stage of 96 beats at 143.37 BPM, and two charts on it.
struct StageWithTrack : Project {
  StageWithTrack() {
    write("sengoku.json",
          "{\"stages\": [\n"
          R"({"id": "one", "bpm": 143.37, "offsetSeconds": 0.1, "track": "one.wav"}]})");
    for (const char* chart : {"a.chart.json", "b.chart.json"})
      write(chart, R"({"stage": "one", "notes": [{"beat": 90, "lane": 1}]})");
  }

  std::string errors(const Tune& tune) const {
    write_tune(*this / "one.wav", tune);
    std::string rules;
    const Json result = Json::parse(run("sengoku validate a.chart.json --format json").out);
    for (const Json& finding : result["findings"]) {
      if (finding["severity"] == "error")
        rules += finding["rule"].get<std::string>() + "@" + finding["file"].get<std::string>() + ":" +
                 finding["line"].dump();
    }
    return rules;
  }
};

}  // namespace

TEST_CASE_FIXTURE(Examples, "the examples pass validate --strict with their audio, and are a suite") {
  expect("sengoku validate charts --strict", 0, {"4 charts checked: 0 errors, 0 warnings", "spare"});
  expect("sengoku test charts --strict", 0, {"5 passed, 0 failed"});
}

TEST_CASE_FIXTURE(Project, "warnings fail only under --strict") {
  expect("sengoku validate .", 0, {"[unused-lane]", "audio not checked"});
  expect("sengoku validate . --strict", 1);
}

TEST_CASE_FIXTURE(Examples, "a witness starves the pool in replay, with the same demand") {
  expect("sed -i s/pool-starvation/off-grid/ charts/starved.chart.json", 0);
  const Json bound = json("sengoku validate charts --no-audio --witness out/put", 1)[3]["pool"];
  const Json played = json("sengoku replay out --no-starvation", 1);
  REQUIRE(played.size() == 1);
  CHECK(played[0]["pool"]["tapDemand"] == bound["tapDemand"]);
  CHECK(bound["tapDemand"][1] == 14);
}

TEST_CASE_FIXTURE(Project, "an annotation keeps names and messages as text") {
  write("x,y:%\n::z.chart.json", R"({"stage": "100%\n::error::\u001b[31m", "notes": []})");
  const std::string out = expect("sengoku validate x* --format github", 1);
  check_contains(out,
                 "::error file=x%2Cy%3A%25\\n%3A%3Az.chart.json,line=1,col=11,title=unknown-stage::there is "
                 "no stage \"100%25\\n::error::\\x1b[31m\"");
  CHECK(out.find("\n::z") == std::string::npos);
  CHECK(out.find("\n::error::") == std::string::npos);
  check_contains(out, "error: there is no stage");
}

TEST_CASE_FIXTURE(Examples,
                  "import lists the difficulties, ties one to a stage, and says what was left over") {
  expect("sengoku import charts/editor/drill.sm", 2, {"1 Easy", "2 Hard"});
  const Json alone = Json::parse(expect("sengoku import charts/editor/drill.sm --difficulty 1", 0));
  CHECK(alone["offsetSeconds"] == 3.499);
  expect(
      "mv charts/editor elsewhere; sengoku import elsewhere/drill.sm --difficulty hard --stage okehazama -o "
      "charts/new.chart.json",
      0, {"+8.7 ms left over"});
  const Json tied = Json::parse(read("charts/new.chart.json"));
  CHECK(tied["notes"][0]["beat"] == 8);
  CHECK(tied["offsetSeconds"] == 0.012);
  expect("sengoku validate charts/new.chart.json --no-audio", 0);
}

TEST_CASE_FIXTURE(Examples,
                  "an editor's file is validated as it is, a result for each difficulty, at its own lines") {
  const Json results = json(
      "sed s/3.499/3.7/ charts/editor/drill.sm > charts/editor/off.sm; sengoku validate charts/editor "
      "--stage okehazama --no-audio",
      2);
  REQUIRE(results.size() == 4);
  CHECK(results[1]["difficulty"]["name"] == "Hard");
  check_contains(results[3]["error"], "off.sm");
  CHECK(results[3]["difficulty"]["number"] == 2);
  expect(
      "sed -i s/138.000/138.5/ charts/editor/drill.sm; sengoku validate charts/editor/drill.sm --stage "
      "okehazama --no-audio",
      1, {"drill.sm:4:", "[bpm-mismatch]"});
  CHECK(json("sengoku replay a.replay.json --chart charts/editor/drill.sm --difficulty Easy")[0]["notes"] ==
        7);
}

TEST_CASE_FIXTURE(Examples, "no command moves a chart to another tempo silently") {
  for (const std::string command : {"export -o a.lua", "simulate --plays 1", "import"}) {
    expect("sengoku " + command + " charts/editor/drill.sm --difficulty 1 --stage nagashino", 0,
           {"authored at 138 BPM"});
  }
}

TEST_CASE_FIXTURE(Project, "a title in a legacy encoding still imports as valid JSON") {
  const Json chart = Json::parse(
      expect("sengoku import " + shell_word((root() / "tests/data/imports/x07-latin1.sm").string()), 0));
  check_contains(chart["title"], "\uFFFD");
}

TEST_CASE_FIXTURE(Project, "export --check catches a chart that was edited and not exported") {
  const std::string command = "sengoku export a.chart.json -o a.lua";
  expect(command + " --check", 1, {"has not been exported"});
  expect("test ! -e a.lua && " + command + " && " + command + " --check", 0);
  expect("lua5.4 -e 'print(require(\"a\").notes[2].length)' | grep -x 2", 0);
  expect("sed -i s/120/121/ a.chart.json; " + command + " --check", 1, {"a.lua:4:", "out of date"});
  expect("sengoku export a.chart.json -o a.txt", 2, {".lua, .wav, .flac or .ogg"});
}

TEST_CASE_FIXTURE(Project, "a chart with no track exports its ticks alone") {
  expect("sengoku export a.chart.json -o a.flac", 0);
  const Audio audio = read_audio(*this / "a.flac");
  const auto first =
      std::find_if(audio.samples.begin(), audio.samples.end(), [](float sample) { return sample != 0; });
  CHECK((first - audio.samples.begin()) / audio.channels == 2 * audio.rate);
}

TEST_CASE_FIXTURE(StageWithTrack, "a track's findings point at its stage's line") {
  CHECK(errors({}).empty());
  CHECK(errors({.grid = {.bpm = 143.6, .offset = 0.1}}) == "track-bpm@sengoku.json:2");
  CHECK(errors({.grid = {.bpm = 143.37, .offset = 0.1 + 15 / 143.37}}) == "track-offset@sengoku.json:2");
  CHECK(errors({.length = 80}) == "outside-stage@a.chart.json:1");
  CHECK(errors({.faults = {{.at = 48, .jump = 0.05}}}) == "track-drift@sengoku.json:2");
  expect("sengoku validate .", 1, {"2 charts checked: 1 error"});
  expect("rm one.wav; sengoku validate .", 1, {"[track-missing]"});
  expect("sengoku validate . --no-audio", 0, {"skipped by --no-audio"});
}

TEST_CASE_FIXTURE(StageWithTrack,
                  "tempo passes only a track that holds the BPM, and never one with no beat") {
  write_tune(*this / "one.wav", {});
  CHECK(std::abs(json("sengoku tempo one.wav")[0]["bpm"].get<double>() - 143.37) < 0.002);
  expect("sengoku tempo . --bpm 143.37", 0);
  expect("sengoku tempo . --bpm 144", 1);
  expect("sengoku export a.chart.json -o one.wav", 2, {"one of the inputs"});
  write_audio(*this / "quiet.wav", {.samples = std::vector<float>(44'100 * 30)});
  CHECK(json("sengoku tempo quiet.wav", 1)[0]["bpm"].is_null());
  expect("head -c 1000000 one.wav > cut.wav; sengoku tempo cut.wav", 2, {"cut.wav: error"});
}
