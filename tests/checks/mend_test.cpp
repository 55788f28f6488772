#include <algorithm>
#include <map>
#include <set>

#include "sengoku/formats/chart.hpp"
#include "sengoku/players/random.hpp"
#include "sengoku/project/validate_file.hpp"
#include "support/refusal.hpp"
#include "support/sandbox.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// A chart at 120 BPM, where a tap keeps its body for 3.7 beats.
struct Draft : Sandbox {
  Draft& add(Beats beat, Lane lane, Beats length = 0) {
    chart.notes.push_back({.beat = beat, .lane = lane, .length = length});
    return *this;
  }

  Draft& run_of(int count, Lane lane, Beats first = 8, Beats gap = 0.25, Beats length = 0) {
    for (int i = 0; i < count; ++i) add(first + i * gap, lane, length);
    return *this;
  }

  Draft& hold_other_lanes() { return add(4, 2, 40).add(4, 3, 40).add(4, 4, 40); }

  ChartReport check(Fixing fixing) const {
    Workspace workspace;
    return validate_file(workspace, (*this / "a.chart.json").string(),
                         {.audio = false, .every_finding = true, .fixing = fixing})
        .front();
  }

  std::vector<Mend> mends() const {
    write("a.chart.json", chart_json(chart));
    const ChartReport report = check(Fixing::in_place);
    CHECK(report.count(Severity::error) == 0);
    return report.fix->mends;
  }

  Chart chart{.bpm = 120};
};

std::size_t count_of(const ChartReport& report, std::string_view check) {
  return static_cast<std::size_t>(std::ranges::count(report.findings, check, &Finding::check));
}

/// Mends the chart on disk, and checks all that `--fix` promises. Returns the notes kept.
std::size_t check_promises(const Draft& draft, const ChartReport& before) {
  const ChartReport after = draft.check(Fixing::in_place);
  for (const char* check : {"pool-starvation", "duplicate-note", "overlap", "too-fast"})
    CHECK_MESSAGE(count_of(after, check) == 0, check);
  std::multiset<Beats> beats;
  for (const Note& note : before.song->chart.notes) beats.insert(note.beat);
  std::size_t moved_in_time = 0;
  for (const Note& note : after.song->chart.notes) moved_in_time += beats.extract(note.beat).empty() ? 1 : 0;
  CHECK(moved_in_time <= count_of(before, "off-grid"));
  CHECK(after.song->chart.allow.size() == before.song->chart.allow.size());
  const std::string once = draft.read("a.chart.json");
  CHECK(draft.check(Fixing::in_place).fix->mends.empty());
  CHECK(draft.read("a.chart.json") == once);
  return after.song->notes.size();
}

}  // namespace

TEST_CASE_FIXTURE(Draft, "a starving note first moves to a lane with room") {
  const std::vector<Mend> all = run_of(12, 1).mends();
  REQUIRE(all.size() == 2);
  for (const Mend& each : all) {
    CHECK(each.check == "pool-starvation");
    CHECK(each.now->lane == 2);
    CHECK(each.now->beat == each.was.beat);
  }
}

TEST_CASE_FIXTURE(Draft, "no note moves to where it would make a warning") {
  const std::vector<Mend> all = add(8, 1).add(8, 1).add(8.125, 2).add(7, 3, 0.96875).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].now->lane == 4);
}

TEST_CASE_FIXTURE(Draft, "an earlier note makes way when the starving one cannot") {
  const std::vector<Mend> all = run_of(11, 1).add(10.5, 2).add(10.5, 3).add(10.5, 4).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].was.beat == 10.25);
  CHECK(all[0].now);
}

TEST_CASE_FIXTURE(Draft, "a hold over several notes moves in place of them") {
  const std::vector<Mend> all = add(7, 1, 4).run_of(3, 1).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].now->length == 4);
}

TEST_CASE_FIXTURE(Draft, "with no lane to move to, a hold is shortened by as little as will do") {
  const std::vector<Mend> all = hold_other_lanes().add(8, 1, 4).add(11, 1).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].now->length == 2.75);
}

TEST_CASE_FIXTURE(Draft, "a hold that cannot be short enough becomes a tap") {
  const std::vector<Mend> all = hold_other_lanes().run_of(4, 1, 8, 0.5, 0.25).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].now->length == 0);
}

TEST_CASE_FIXTURE(Draft, "only then is a note removed") {
  const std::vector<Mend> all = hold_other_lanes().run_of(11, 1).add(20, 1).add(20.03125, 1).mends();
  REQUIRE(all.size() == 2);
  CHECK(!all[0].now);
  CHECK(!all[1].now);
  CHECK(all[1].check == "too-fast");
}

TEST_CASE_FIXTURE(Draft, "a mistyped beat moves onto its fraction, but a chart timed by the clock stays") {
  const std::vector<Mend> all = add(8.33, 1).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].now->beat == 25.0 / 3);
  CHECK(run_of(100, 2, 10, 0.713).mends().empty());
}

TEST_CASE_FIXTURE(Draft, "what is waived or turned off is left alone") {
  chart.allow = {{.check = "duplicate-note", .from = 8, .to = 8}};
  write("sengoku.json", R"({"validate": {"rules": {"overlap": "off"}}})");
  const std::vector<Mend> all = add(8, 1).add(8, 1).add(12, 1).add(12, 1).add(16, 1, 2).add(17, 1).mends();
  REQUIRE(all.size() == 1);
  CHECK(all[0].was.beat == 12);
}

TEST_CASE("one fix mends any chart, makes no new warning of spacing, and a second changes nothing") {
  std::size_t faulty = 0;
  for (std::uint64_t seed = 0; seed < 60; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    const auto below = [&](int count) { return static_cast<int>(random.uniform() * count); };
    Draft draft;
    draft.chart.bpm = 80 + below(160);
    draft.write("sengoku.json", R"({"highway": {"tapSlots": )" + std::to_string(1 + below(10)) +
                                    R"(, "holdSlots": )" + std::to_string(1 + below(3)) + "}}");
    const int ticks = seed % 3 == 0 ? 48 : 4;
    const int beats = 8 + below(60);
    for (int i = 0; i < 120; ++i) {
      draft.add(static_cast<double>(8 * ticks + below(beats * ticks)) / ticks, 1 + below(4),
                random.chance(0.25) ? 0.25 * (1 + below(12)) : 0);
    }
    draft.write("a.chart.json", chart_json(draft.chart));
    const ChartReport before = draft.check(Fixing::preview);
    faulty += before.count(Severity::error) > 0 ? 1 : 0;
    check_promises(draft, before);

    const ChartReport after = draft.check(Fixing::none);
    for (const Mend& mend : before.fix->mends) {
      const auto warns_of_it = [&](const Finding& finding) {
        return finding.beat == mend.now->beat && finding.lane == mend.now->lane &&
               finding.check != "rare-divisor";
      };
      if (mend.now && mend.now->lane != mend.was.lane)
        CHECK(std::ranges::none_of(after.findings, warns_of_it));
    }
  }
  CHECK(faulty == 60);
}

TEST_CASE("real starving charts are green after one fix, and keep nearly all that their pools can hold") {
  const auto folder = outside("real/plays/holds");
  if (!folder) return;
  // No choice of lanes keeps over 83.7% of c01, whose taps outnumber all four pools together.
  for (const auto& [name, share] : std::map<std::string, double>{
           {"4k-a01", 0.99}, {"4k-b02", 0.99}, {"4k-c01", 0.81}, {"4k-e01", 0.99}}) {
    Draft draft;
    draft.write("a.chart.json", contents(*folder / name / "play.chart.json"));
    const ChartReport before = draft.check(Fixing::none);
    CHECK(count_of(before, "pool-starvation") > 0);
    CHECK(static_cast<double>(check_promises(draft, before)) >=
          share * static_cast<double>(before.song->notes.size()));
  }
}
