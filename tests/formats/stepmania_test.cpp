#include "editor_files.hpp"
#include "sengoku/base/limits.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Contains;

namespace {

/// The header is line 1, and the rows start on line 3.
Source sm(std::string_view rows, std::string_view header = "#BPMS:0=120;") {
  return {"a.sm", fmt::format("{}\n#NOTES:dance-single::Easy:1::\n{};", header, rows)};
}

Source ssc(std::string_view song, std::string_view chart) {
  return {"a.ssc", fmt::format("{}\n#NOTEDATA:;#STEPSTYPE:dance-single;\n{}#NOTES2:1000;", song, chart)};
}

Source as_ssc(Source source) { return {"a.ssc", std::move(source.text)}; }

doctest::String under(std::string_view header) { return reading(sm("1000", header)).c_str(); }

/// The grid of notes on beats 4 and 8, the second held to beat 12; or the refusal.
doctest::String grid_under(std::string_view header, const std::string& name = "a.sm") {
  const Source source{name, sm("0000,1000,0200,0300", header).text};
  const Difficulty difficulty = only_difficulty(source);
  if (difficulty.refusal) return reading(source).c_str();
  return fmt::format("{} from {}", *difficulty.chart.bpm, *difficulty.chart.offset).c_str();
}

std::string title_of(std::string_view tag) {
  return only_difficulty(sm("1000", fmt::format("{}#BPMS:0=120;", tag))).chart.title;
}

}  // namespace

TEST_CASE("beat 0 is at minus OFFSET, wherever in the file that is said") {
  Source source = sm("0100", "#bpms:0=120; #Credit:Nobu;");
  source.text += "#OFFSET:+0.25;";
  const Chart chart = only_difficulty(source).chart;
  CHECK(chart.offset == -0.25);
  CHECK(chart.author == "Nobu");
  CHECK(source.text.substr(chart.positions.offset, 5) == "+0.25");
  CHECK(source.text.substr(chart.positions.bpm, 5) == "0=120");
  CHECK(source.text.substr(chart.notes.at(0).position, 4) == "100;");
}

TEST_CASE("a measure is four beats, shared among its rows that are not blank") {
  CHECK(reading(sm("1000\n\n0200\n 0010 \n,0300\r0001\r", "#BPMS:0=120;#TIMESIGNATURES:0=3=4;")) ==
        "0:1 1+1/3:2~2+2/3 2+2/3:3 6:4");
}

TEST_CASE("two commas add a measure only with something between them") {
  CHECK(reading(sm("1000,,1000")) == "0:1 4:1");
  CHECK(reading(sm("1000,\n,1000")) == "0:1 8:1");
  CHECK(reading(sm(",1000")) ==
        "4:1 | 3:1 counted 1 blank first measure, which StepMania drops from a .sm file");
}

TEST_CASE("a row between ticks moves to the nearest 1/48 beat, and says so") {
  CHECK(reading(sm("1000\n0100\n0000\n0000\n0000")) ==
        "0:1 19/24:2 | 4:2 moved 1 note time to the nearest 1/48 beat, as StepMania does");
}

TEST_CASE("a keysound's index is not a column, and a short row is padded") {
  CHECK(reading(sm("1[12]K[3]01[1]\n01")) == "0:1 0:4 2:2");
}

TEST_CASE("what the game cannot play is counted, once for each kind") {
  CHECK(reading(sm("1M0M\nLF30\nx0001\nM000")) ==
        "0:1 | 3:2 left out 3 mines | 4:1 left out 1 lift | 4:2 left out 1 fake"
        " | 4:3 ignored 1 hold tail with no head | 5:1 read 1 unknown symbol as empty"
        " | 5:5 ignored 1 symbol past the fourth column");
}

TEST_CASE("notes in a fake region are left out, and its end is not in it") {
  CHECK(reading(as_ssc(sm("1000\n0200\n0010\n0301", "#BPMS:0=120;#FAKES:1.5=0.25,1=2;"))) ==
        "0:1 3:4 | 4:2 left out 2 fakes");
}

TEST_CASE("a hold that never ends is refused at its head") {
  CHECK(reading(sm("0000\n0400")) == "refused 4:2 the hold at beat 2 in lane 2 never ends");
  CHECK(reading(sm("2000\n2000\n3000")) == "refused 3:1 the hold at beat 0 in lane 1 never ends");
}

TEST_CASE("a tap inside a hold is kept, for validation to find") {
  CHECK(reading(sm("2000\n1000\n3000\n0000")) == "0:1~2 1:1");
}

TEST_CASE("repeats, zeros and replaced entries leave one tempo") {
  CHECK(only_difficulty(sm("1000", "#BPMS:8=150,0=90,0=150.0,4=0,;#STOPS:\n;")).chart.bpm == 150);
  CHECK(under("#BPMS:0=120;#SPEEDS:0=2=0=0;#SCROLLS:4=2;#DISPLAYBPM:60:240;") == "0:1");
}

TEST_CASE("a change of tempo, a pause or a warp that moves a note is refused at its entry") {
  CHECK(grid_under("#BPMS:0=120,6=90;") ==
        "refused 1:13 the chart is not one fixed tempo: it changes from 120 to 90 BPM at beat 6");
  CHECK(grid_under("#BPMS:0=120,11=90;") == Contains("at beat 11"));  // Which moves only the hold's end.
  CHECK(grid_under("#BPMS:0=-120;") == Contains("a negative BPM warps at beat 0"));
  CHECK(grid_under("#BPMS:0=120;#STOPS:4=0.5;") == Contains("a stop of 0.5 s at beat 4"));
  CHECK(grid_under("#BPMS:0=120;#STOPS:;#FREEZES:5=0.5;") == Contains("a stop of 0.5 s at beat 5"));
  CHECK(grid_under("#BPMS:0=120;#DELAYS:12=0.5;") == Contains("a delay of 0.5 s at beat 12"));
  CHECK(grid_under("#BPMS:0=120;#WARPS:5=2;", "a.ssc") == Contains("a warp of 2 beats at beat 5"));
}

TEST_CASE("a note that a warp or a negative stop skips is refused") {
  CHECK(grid_under("#BPMS:0=120;#WARPS:3=2;", "a.ssc") == Contains("a warp of 2 beats at beat 3"));
  CHECK(grid_under("#BPMS:0=120;#WARPS:12=2;", "a.ssc") == Contains("a warp of 2 beats at beat 12"));
  CHECK(grid_under("#BPMS:0=120;#STOPS:3=-1;") == Contains("a stop of -1 s at beat 3"));
}

TEST_CASE("whatever comes before the first note moves the offset") {
  CHECK(grid_under("#BPMS:0=60,4=120;") == "120 from 2");
  CHECK(grid_under("#BPMS:0=120;#OFFSET:1;#STOPS:-2=0.25,3=0.5;") == "120 from -0.25");
  CHECK(grid_under("#BPMS:0=120;#DELAYS:4=0.5;") == "120 from 0.5");
  CHECK(grid_under("#BPMS:0=120,1=-120,2=120;") == "120 from -1");
  CHECK(grid_under("#BPMS:0=120;#WARPS:1=3;", "a.ssc") == "120 from -1.5");
  CHECK(grid_under("#VERSION:0.6;#BPMS:0=120;#WARPS:1=3;", "a.ssc") == "120 from -1");
}

TEST_CASE("whatever comes after the last note, or leaves every note on the grid, changes nothing") {
  for (const char* header :
       {"#BPMS:0=120,12=90;#STOPS:12=1;", "#BPMS:0=120,5=240,7=120;#STOPS:7=0.5;", "#BPMS:0=120;#STOPS:5=0;",
        "#BPMS:0=90,6=60;#STOPS:5=1;#BPMS:0=120;#STOPS:;", "#BPMS:0=120;#WARPS:5=2;"})
    CHECK_MESSAGE(grid_under(header) == "120 from 0", header);
  CHECK(grid_under("#BPMS:0=120;#WARPS:4=1;#STOPS:4=0.5;", "a.ssc") == "120 from 0");
}

TEST_CASE("a number is read whole or not at all") {
  CHECK(under("#BPMS:0=120;#OFFSET:-0,250;") == "refused 1:21 #OFFSET is \"-0,250\", which is not a number");
  CHECK(under("#BPMS:0=150,500;") == "refused 1:13 #BPMS has \"500\", which is not beat=number");
  CHECK(under("#BPMS:0=nan;") == Contains("not beat=number"));
  CHECK(under("#TITLE:a;") == Contains("has no tempo"));
}

TEST_CASE("any timing tag in a .ssc chart replaces the song's lists, but inherits its offset") {
  const Chart own = only_difficulty(ssc("#OFFSET:1;#BPMS:0=120;#STOPS:1=1;", "#BPMS:0=90;")).chart;
  CHECK(own.bpm == 90);
  CHECK(own.offset == -1);
  CHECK(reading(ssc("#BPMS:0=120;", "#OFFSET:0;")) == "refused 2:2 the chart has no tempo");
  CHECK(reading(ssc("#BPMS:0=120;", "#LABELS:0=a;")) == "refused 2:2 the chart has no tempo");
}

TEST_CASE("before version 0.7 a chart has the song's timing") {
  const Chart chart = only_difficulty(ssc("#VERSION:0.6;#BPMS:0=120;", "#BPMS:0=90;#OFFSET:1;")).chart;
  CHECK(chart.bpm == 120);
  CHECK(chart.offset == 0);
}

TEST_CASE("a title keeps its bytes, without escapes or comments") {
  CHECK(title_of("#TITLE:Re:Rock\\; #2 \\// \\\\ // no; title\n") == "Re:Rock; #2 // \\");
  CHECK(title_of("\xEF\xBB\xBF#TITLE:戦国\\;表\\;;") == "戦国;表;");
  CHECK(title_of("#TITLE:Caf\xE9;") == "Caf\xE9");
}

TEST_CASE("the second byte of a Shift-JIS character escapes nothing") {
  CHECK(title_of("#TITLE:\x8C\xB1\x95\\;") == "\x8C\xB1\x95\\");
  CHECK(reading({"a.sm", "#BPMS:0=120;#NOTES:dance-single:\x83\\:Easy:1::1000;"}) == "0:1");
}

TEST_CASE("a chart with a field too few or too many is not misread") {
  CHECK(reading({"a.sm", "#BPMS:0=120;\n#NOTES:dance-single::Easy:1:1000;"}) ==
        "refused 2:2 the chart ends before its rows");
  CHECK(reading({"a.sm", "#BPMS:0=120;\n#NOTES:dance-single:a:b:Easy:1:1,1:1000;"}) ==
        "refused 2:35 #NOTES has a field too many");
  CHECK(reading({"a.ssc", "#BPMS:0=120;\n#NOTES:1000;"}) == "error 2:2 these notes belong to no chart");
}

TEST_CASE("a file that may be cut short says so") {
  CHECK(reading({"a.sm", "#BPMS:0=120;\n#NOTES:dance-single::Easy:1::1000"}) ==
        "0:1 | 2:2 the file ends before the semicolon that closes these notes");
  CHECK(reading({"a.ssc", "#BPMS:0=120;\n#NOTEDATA:;#STEPSTYPE:dance-single;"}) ==
        "refused 2:2 the chart ends before its rows");
  CHECK(reading({"a.sm", "#BPMS:0=120;#"}) == "error 0:0 the file has no four-lane chart");
}

TEST_CASE("a StepMania file past a limit is an error") {
  CHECK(under("#BPMS:0=1e9;") == Contains("error 1:7 a tempo of"));
  CHECK(under("#BPMS:0=120;#OFFSET:1e300;") == Contains("error 1:21 beat 0 is more than 48 hours"));
  const std::string full = repeated("1111\n1111\n1111\n1111,", limits::notes / 16);
  CHECK(only_difficulty(sm(full)).chart.notes.size() == limits::notes);
  CHECK(reading(sm(full + "1")).ends_with("the file has more than 1000000 notes"));
}
