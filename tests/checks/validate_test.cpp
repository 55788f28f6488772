#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/project/validate_file.hpp"
#include "sengoku/report/findings.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// A clean chart at 120 BPM, with room in lane 1 from beat 300 on.
struct Case {
  Case() {
    for (int beat = 4; beat < 260; ++beat)
      chart.notes.push_back({.beat = 1.0 * beat, .lane = beat % lane_count + 1});
  }

  Case& add(Beats beat, Beats length = 0) {
    chart.notes.push_back({.beat = beat, .length = length});
    return *this;
  }

  Case& run_of(int count, Beats gap, Beats first = 300, Beats length = 0) {
    for (int i = 0; i < count; ++i) add(first + i * gap, length);
    return *this;
  }

  Case& game_has(const std::string& members) {
    settings = members + ",";
    return *this;
  }

  std::vector<Finding> findings() const { return report().findings; }

  ChartReport report() const {
    const Source text{"sengoku.json", "{" + settings +
                                          "\n"
                                          R"("stages": [{"id": "one", "bpm": 120, "sections": [)" +
                                          sections + "]}]}"};
    Workspace workspace;
    return validate_source(workspace, {"a.chart.json", chart_json(chart)},
                           std::make_shared<GameFile>(GameFile{parse_game(text), text}))[0];
  }

  std::string rules() const {
    std::string names;
    for (const Finding& finding : findings()) names += (names.empty() ? "" : " ") + finding.check;
    return names;
  }

  std::string text() const { return finding_text(findings().at(0)); }

  Chart chart{.stage = "one", .bpm = 120};
  std::string settings;
  std::string sections = R"({"name": "drop", "beats": 400})";
};

}  // namespace

TEST_CASE_FIXTURE(Case, "a clean chart has no findings") { CHECK(rules().empty()); }

TEST_CASE_FIXTURE(Case, "a chart must name a stage that the game has") {
  chart.stage = "on";
  CHECK(rules() == "unknown-stage");
  check_contains(text(), "did you mean \"one\"?");
  chart.bpm.reset();
  CHECK(add(8).rules() == "unknown-stage duplicate-note");
  chart.stage.clear();
  CHECK(rules() == "no-stage duplicate-note");
}

TEST_CASE_FIXTURE(Case, "a tempo mismatch says what it grows to, and where a flawless player loses KIWAMI") {
  chart.bpm = 120.001;
  CHECK(rules().empty());
  chart.bpm = 120.1;
  CHECK(rules() == "bpm-mismatch");
  check_contains(
      text(), "grows to 107.8 ms at beat 259, and a flawless player would lose KIWAMI from beat 109 (drop)");
}

TEST_CASE_FIXTURE(Case, "an offset may differ by 2 ms, alone or together with the tempo") {
  chart.offset = 0.002;
  CHECK(rules().empty());
  chart.bpm = 119.999;
  CHECK(rules() == "offset-mismatch");
}

TEST_CASE("of duplicates, the finding points at the later in the file") {
  const std::vector<Finding> findings = Case().add(8).findings();
  REQUIRE(findings.size() == 1);
  CHECK(findings[0].check == "duplicate-note");
  CHECK(findings[0].place.line == 262);
  CHECK(findings[0].place.column == 5);
  CHECK(findings[0].beat == 8);
  CHECK(findings[0].lane == 1);
}

TEST_CASE("a note may not start inside or at the end of a hold in its lane") {
  CHECK(Case().add(300, 4).add(301).add(304).rules() == "overlap overlap");
  CHECK(Case().add(300, 4).add(304.25).rules().empty());
}

TEST_CASE("two presses in one lane need a frame between them") {
  CHECK(Case().run_of(2, 1.0 / 24).rules() == "too-fast rare-divisor");
  CHECK(Case().run_of(2, 1.0 / 32).rules() == "too-fast");
  CHECK(Case().run_of(2, 1.0 / 32).game_has(R"("clock": {"frameSeconds": 0.015625})").rules() == "short-gap");
}

TEST_CASE("a note must lie between the track's start and the last section's end") {
  CHECK(Case().add(-1).rules() == "outside-stage");
  CHECK(Case().add(399, 1.5).rules() == "outside-stage");
  CHECK(Case().add(400).rules().empty());
}

TEST_CASE("starvation is one finding a stretch, with the notes to thin and what it rests on") {
  const Case starving = Case().run_of(12, 0.25).run_of(40, 0.25, 340);
  CHECK(starving.rules() == "pool-starvation pool-starvation");
  for (const char* part :
       {"lane 1 needs 12 tap bodies at beat 302.75 (drop); the pool has 10", "even a flawless player",
        "thin beats 300 to 302.75 by 2 notes: remove those at beats 302.5 and 302.75",
        "highway.approachSeconds (assumed to be 1.6)", "would fit if the game's approach were 0.99 s"}) {
    check_contains(starving.text(), part);
  }
  CHECK(Case().run_of(12, 0.25).game_has(R"("highway": {"approachSeconds": 0.99})").rules().empty());
}

TEST_CASE("starvation says who starves the pool") {
  check_contains(Case().run_of(11, 1.0 / 3).text(),
                 "who is late or misses starves it, even with no calibration");
  check_contains(Case().run_of(10, 1.0 / 3).add(303.625).text(), "only from a calibration of 63 ms on");
  check_contains(Case().run_of(4, 1, 300, 0.5).text(), "needs 4 hold bodies");
}

TEST_CASE("a flawless autoplay must score 100%, or the finding says where and why") {
  const Case narrow = Case().game_has(
      R"("rules": {"windows": [{"name": "KIWAMI", "seconds": 0.008}, {"name": "KA", "seconds": 0.1}]})");
  check_contains(narrow.rules(), "autoplay");
  check_contains(finding_text(narrow.findings().back()), "KIWAMI allows 8 ms (and ");
}

TEST_CASE("a mistyped beat is a warning, and its repeats are folded") {
  CHECK(Case().add(300.33).add(304.33).rules() == "off-grid");
  check_contains(Case().add(300.33).add(304.33).text(), "(and 1 more like it)");
  check_contains(Case().add(300.33).text(), "did you mean \"300+1/3\"?");
  CHECK(Case().add(300 + 1.0 / 3).rules() == "rare-divisor");
  CHECK(Case().run_of(9, 2.0 / 3).rules().empty());
}

TEST_CASE("very short gaps and holds, and neighbours that can steal, are warnings") {
  CHECK(Case().add(300, 0.96875).add(301).rules() == "short-gap");
  CHECK(Case().add(300, 0.03125).rules() == "short-hold");
  CHECK(Case().run_of(2, 0.125).rules() == "pick-steal");
}

TEST_CASE_FIXTURE(Case, "a chart's shape gives warnings") {
  CHECK(Case().add(2).rules() == "short-lead-in");
  sections = R"({"name": "drop", "beats": 300}, {"name": "outro", "beats": 100})";
  CHECK(rules() == "empty-section");
  CHECK(add(299, 2).rules().empty());
  std::erase_if(chart.notes, [](const Note& note) { return note.lane == 3; });
  CHECK(rules() == "unused-lane unbeatable-rival");
  chart.notes.clear();
  CHECK(rules() == "no-notes");
  chart.bpm.reset();
  CHECK(rules() == "no-tempo no-notes");
}

TEST_CASE_FIXTURE(Case,
                  "the game file's faults are warnings at its own lines, and the chart is still checked") {
  sections = R"({"name": "drop", "beats": 399})";
  game_has(R"("rules": {"missAfter": 0.1}, "highway": {"noteSpeed": 20})").add(8);
  CHECK(rules() == "outside-corridor miss-cuts-window partial-bar duplicate-note");
  check_contains(text(), "sengoku.json:1:56: warning");
}

TEST_CASE_FIXTURE(Case, "the game can set a rule's level, and a chart can waive it") {
  add(8).game_has(R"("validate": {"rules": {"duplicate-note": "warning"}})");
  CHECK(findings().at(0).severity == Severity::warning);
  CHECK(game_has(R"("validate": {"rules": {"duplicate-note": "off"}})").rules().empty());
  settings.clear();
  chart.allow = {{"duplicate-note"}, {"overlap"}, {"track-drift"}};
  CHECK(rules() == "unused-waiver");
  chart.allow = {{"overlaps"}};
  check_contains(refusal_of([&] { findings(); }), "did you mean \"overlap\"?");
}

TEST_CASE_FIXTURE(Case, "the waiver that the help offers hides that passage, and no more") {
  run_of(12, 0.25);
  check_contains(text(), R"({"rule": "pool-starvation", "from": 302.5, "to": 302.75, "lane": 1})");
  chart.allow = {{.check = "pool-starvation", .from = 302.5, .to = 302.75, .lane = 1}};
  CHECK(rules().empty());
  CHECK(report().hidden.at(0) == 1U);
  CHECK(add(303.75).rules() == "pool-starvation");
  CHECK(run_of(12, 0.25, 340).rules() == "pool-starvation pool-starvation");
  chart.allow[0].lane = 2;
  CHECK(rules() == "unused-waiver pool-starvation pool-starvation");
}

TEST_CASE_FIXTURE(Case, "a waiver counts findings that would be folded") {
  chart.allow = {{.check = "off-grid", .to = 305}};
  CHECK(add(300.33).add(304.33).add(308.33).findings().at(0).beat == 308.33);
  CHECK(report().hidden.at(0) == 2U);
}

TEST_CASE("no hands can play four-note chords 95 ms apart") {
  const auto chords = [](int count, Beats gap) {
    Case dense;
    for (const Lane lane : lanes) {
      for (int i = 0; i < count; ++i) dense.chart.notes.push_back({.beat = 300 + i * gap, .lane = lane});
    }
    return dense;
  };
  CHECK(chords(6, 0.1875).rules() == "too-dense");
  check_contains(chords(10, 0.1875).text(), "the 40 notes from beat 300 (drop) to beat 301.6875");
  CHECK(chords(5, 0.1875).rules().empty());
  CHECK(chords(10, 0.25).rules().empty());
}

TEST_CASE_FIXTURE(Case, "a game that lists only KIWAMI is told what it loses") {
  game_has(R"("rules": {"windows": [{"name": "KIWAMI", "seconds": 0.04}]})");
  check_contains(text(), "the game has no SHIN or KA [lost-windows]");
  CHECK(
      game_has(
          R"("rules": {"windows": [{"name": "HIT", "seconds": 0.1, "score": 1, "accuracy": 1, "damage": 3}]})")
          .rules()
          .empty());
}

TEST_CASE("a count-in is part of the lead-in") {
  CHECK(Case().add(0).game_has(R"("clock": {"countInBeats": 4})").rules().empty());
  check_contains(Case().add(0).game_has(R"("clock": {"countInBeats": 2})").text(),
                 "start at beat 2 or later");
}

TEST_CASE_FIXTURE(Case,
                  "autoplay lets go of holds whose release is graded, and is not cut off by a knock-out") {
  run_of(20, 2, 300, 1).add(339.25);
  CHECK(
      game_has(R"("rules": {"release": "graded", "knockOut": "either", "rivalHealth": 30})").rules().empty());
}
