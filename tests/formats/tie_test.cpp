#include "sengoku/formats/tie.hpp"

#include "editor_files.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

const Stage stage{.id = "okehazama", .grid = {.bpm = 138, .offset = 0.25}};

/// Half a second a beat.
Chart chart_from(Seconds offset) {
  return {.bpm = 120,
          .offset = offset,
          .notes = {{.beat = Fraction{25, 3}.value(), .length = 0.5}, {.beat = 9.00390625, .lane = 2}}};
}

}  // namespace

TEST_CASE("tying moves a chart by whole beats, takes the stage's offset and keeps its own tempo") {
  Chart chart = chart_from(2.27);
  CHECK(tie_to_stage(chart, stage, "a.sm") == doctest::Approx(0.02));
  CHECK(sketch(chart) == "12+1/3:1~0.5 13.00390625:2");
  CHECK(chart.stage == "okehazama");
  CHECK(chart.offset == 0.25);
  CHECK(chart.bpm == 120);
}

TEST_CASE("a fraction stays exact when it moves towards beat 0") {
  Chart chart = chart_from(-3.76);
  CHECK(tie_to_stage(chart, stage, "a.sm") == doctest::Approx(-0.01));
  CHECK(chart.notes[0].beat == 1.0 / 3);
}

TEST_CASE("an eighth of a beat may be left over, and no more") {
  Chart edge = chart_from(0.3125);
  CHECK(tie_to_stage(edge, stage, "a.sm") == 0.0625);
  Chart past = chart_from(0.687);
  CHECK_THROWS_WITH_AS(tie_to_stage(past, stage, "a.sm"),
                       doctest::Contains("63.0 ms (0.13 of a beat) before"), Error);
  CHECK(past.offset == 0.687);
}
