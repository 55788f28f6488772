#include <doctest/doctest.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/source.hpp"
#include "sengoku/game/stage.hpp"

using namespace sengoku;

TEST_CASE("beatToTime is the offset plus beats at the stage's tempo") {
  const Grid grid{.bpm = 150, .offset = 0.25};
  CHECK(grid.beat_to_time(10) == 4.25);
  CHECK(grid.time_to_beat(4.25) == 10);
}

TEST_CASE("two times within a nanosecond are equal") {
  CHECK(at_most(0.045 + 0.9e-9, 0.045));
  CHECK(exceeds(0.045 + 1.1e-9, 0.045));
  CHECK(at_least(0.045 - 0.9e-9, 0.045));
}

TEST_CASE("sections follow each other from beat 0, and a boundary belongs to the later") {
  Stage stage{.id = "one"};
  CHECK(!stage.length());
  stage.add_section("intro", 32);
  stage.add_section("drop", 128);
  CHECK(stage.length() == 160);
  CHECK(stage.phase_at(-1) == nullptr);
  CHECK(stage.phase_at(31.9)->name == "intro");
  CHECK(stage.phase_at(32)->name == "drop");
  CHECK(stage.phase_at(160) == nullptr);
}

TEST_CASE("a stage is found by its id") {
  const std::vector<Stage> stages{{.id = "one"}, {.id = "two", .grid = {.bpm = 145}}};
  CHECK(find_stage(stages, "two")->grid.bpm == 145);
  CHECK(find_stage(stages, "three") == nullptr);
}

TEST_CASE("a beat is written as an author would type it") {
  CHECK(beat_text(100000) == "100000");
  CHECK(beat_text(16.25) == "16.25");
  CHECK(beat_text(49.0 / 3) == "16+1/3");
  CHECK(beat_text(-4.0 / 3) == "-4/3");
  CHECK(beat_text(0.3331) == "0.3331");
}

TEST_CASE("a place counts lines of any ending, and columns in characters") {
  const Source source{.name = "f", .text = "a\r\nb\rc\n桶狭間x\n"};
  Locator locator(source);
  const Place place = locator.at(source.text.find('x'));
  CHECK(place.line == 4);
  CHECK(place.column == 4);
  CHECK(place.excerpt == "桶狭間x");
  CHECK(locator.at(3).line == 2);
}
