#include <cmath>

#include "editor_files.hpp"
#include "sengoku/base/limits.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Contains;

namespace {

/// The timing starts on line 7. After one line of it, the objects start on line 9.
Source osu(std::string_view objects, std::string_view timing = "0,500", int version = 14) {
  return {"a.osu", fmt::format("osu file format v{}\n[General]\nMode: 3\n[Difficulty]\nCircleSize:4\n"
                               "[TimingPoints]\n{}\n[HitObjects]\n{}",
                               version, timing, objects)};
}

doctest::String under_timing(std::string_view timing) {
  return reading(osu("64,0,1000,1,0", timing)).c_str();
}

std::string with(std::string_view from, std::string_view to) {
  Source source = osu("64,0,0,1,0");
  source.text.replace(source.text.find(from), from.size(), to);
  return reading(source);
}

}  // namespace

TEST_CASE("every tick of every divisor comes back exact from a time rounded down") {
  for (const int divisor : {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16}) {
    for (int tick = 0; tick < divisor; ++tick) {
      const Beats beat = Fraction{100 * divisor + tick, divisor}.value();
      const Source source = osu(fmt::format("0,0,{},1,0", std::floor(beat * 612.3)), "0,612.3");
      CHECK(only_difficulty(source).chart.notes.at(0).beat == beat);
    }
  }
}

TEST_CASE("of two ticks in reach, a note takes the simpler") {
  CHECK(reading(osu("0,0,11.2,1,0", "0,100")) == "0.125:1");  // 1/9 is nearer.
}

TEST_CASE("a note 2 ms off every grid keeps its own time, and says so") {
  CHECK(reading(osu("0,0,501.9,1,0\n0,0,1002,1,0")) ==
        "1:1 2.004:1 | 10:1 kept the time of 1 note 2 ms or more off every grid of the editor");
}

TEST_CASE("a hold's length is the exact difference of its ticks") {
  CHECK(reading(osu("0,0,50166,128,0,50571:0:0:0:0:")) == "100+1/3:1~17/21");
}

TEST_CASE("a hold that ends no later than it starts is a tap, and one with no end is refused") {
  CHECK(reading(osu("0,0,500,128,0,20:0")) == "1:1 | 9:1 made a tap of 1 hold with no length");
  CHECK(reading(osu("0,0,500,128,0")) == "refused 9:1 the hold at 500 ms in lane 1 never ends");
}

TEST_CASE("combo bits are ignored, and sliders and spinners are counted as taps") {
  CHECK(reading(osu("0,0,0,117,0,\n200,0,500,2,0,L|1:2,1,70\n256,0,1000,12,0,2000\n-9,0,0,132,0,500")) ==
        "0:1 0:1~1 1:2 2:3 | 10:1 made a tap of 2 slider or spinner objects");
}

TEST_CASE("beat 0 is the first red line, 24 ms later before version 5") {
  CHECK(only_difficulty(osu("", "-12.5,500", 5)).chart.offset == -0.0125);
  const Chart old = only_difficulty(osu("0,0,500,1,0", "1000,500", 4)).chart;
  CHECK(old.offset == 1.024);
  CHECK(sketch(old) == "-1:1");
}

TEST_CASE("every sixteenth stays one, up to 300 BPM, whether its time is rounded down or to the nearest") {
  for (const double bpm : {145, 200, 300}) {
    for (const double nudge : {0.0, 0.5}) {
      std::string objects;
      for (int tick = 0; tick < 1600; ++tick)
        objects += fmt::format("0,0,{},1,0\n", std::floor(tick * 60'000 / bpm / 16 + nudge));
      const Chart chart = only_difficulty(osu(objects, fmt::format("0,{}", 60'000 / bpm))).chart;
      int moved = 0;
      for (int tick = 0; tick < 1600; ++tick) moved += chart.notes.at(tick).beat != tick / 16.0;
      CHECK_MESSAGE(moved == 0, bpm);
    }
  }
  CHECK(reading(osu("0,0,166,1,0", "0,300")) == "5/9:1");
}

TEST_CASE("a red line that times no note changes nothing") {
  CHECK(under_timing("0,500\n1000,400") == "0:1");
  CHECK(under_timing("0,0\n130,300\n500,500\n1200,90") == "1:1");
  CHECK(reading(osu("0,0,0,1,0\n0,0,3000,1,0", "0,500\n100,10\n2000,500\n3000,400")) == "0:1 6:1");
}

TEST_CASE("red lines are one grid only at one tempo, each on a tick") {
  const auto around = [](std::string_view timing) -> doctest::String {
    return reading(osu("0,0,0,128,0,3000", timing)).c_str();
  };
  CHECK(under_timing("2001,500\n0,500,4,1,0,60,1\n9,NaN,4,1,0,60,0,0") == "2:1");
  CHECK(around("0,500\n2250,500") == "0:1~6");
  CHECK(around("0,500\n2000,400") ==
        "refused 8:1 the chart is not one fixed tempo: it changes from 120 to 150 BPM at 2000 ms");
  CHECK(around("0,500\n2010,500") == Contains("at 2010 ms restarts the grid 10.0 ms off the beat"));
  CHECK(under_timing("0,0") == Contains("has a beat length of 0 ms"));
  CHECK(under_timing("0,-100,4,1,0,60,0,0") == "refused 6:1 the chart has no tempo");
}

TEST_CASE("a comment ends any line but one of metadata") {
  Source source =
      osu("// none\n0,0,0,1,0 // one\r0,0,500,1,0\r\n[Metadata]\n//Title:no\nTitle: a // b:c\n"
          "Creator:Nobu\nVersion:Hard");
  source.text.insert(0, "\xEF\xBB\xBF\r\n");
  const Difficulty difficulty = only_difficulty(source);
  CHECK(sketch(difficulty.chart) == "0:1 1:1");
  CHECK(difficulty.chart.title == "a // b:c");
  CHECK(difficulty.chart.author == "Nobu");
  CHECK(difficulty.name == "Hard");
}

TEST_CASE("a line that cannot be read is an error, never skipped") {
  CHECK(reading(osu("0,0,5x,1,0")) == "error 9:5 the note's time is \"5x\", which is not a number");
  CHECK(reading(osu("0,0,500,1")) == "error 9:10 the note's hit sound is \"\", which is not a number");
  CHECK(reading(osu("0,0,500,4,0")) == "error 9:9 \"4\" is not a type of note");
  CHECK(reading(osu("0,0,500,5,1,0,0:0:0:0:")) == "error 9:1 this note has too many fields");
  CHECK(under_timing("0,387,5,4,1,0,60,1,0") == "error 7:1 this timing line has 9 fields, and may have 8");
}

TEST_CASE("only four-key mania is read") {
  CHECK(with("Size:4", "Size:4.0") == "0:1");
  CHECK(with("Size:4", "Size:7").ends_with("its CircleSize is \"7\", and must be 4"));
  CHECK(with("Mode: 3", "").ends_with("its Mode is not set, and must be 3"));
  CHECK(with("osu file", "a file").starts_with("error 1:1 an .osu file begins with"));
  CHECK(with("[HitObjects]", "[Events]") == "error 0:0 the file has no [HitObjects]");
}

TEST_CASE("an .osu file past a limit is an error") {
  CHECK(reading(osu("0,0,1e300,1,0")) == "error 9:1 this note is more than 48 hours from the track's start");
  CHECK(reading(osu("0,0,0,128,0,1e300")).starts_with("error 9:1 this hold's end is more than"));
  CHECK(under_timing("0,1e-320") == Contains("error 7:1 a tempo of"));
  CHECK(reading(osu(repeated("0,0,0,1,0\n", limits::notes + 1))).ends_with("more than 1000000 notes"));
}
