#include "sengoku/formats/chart.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/formats/provenance.hpp"
#include "sengoku/formats/text.hpp"
#include "sengoku/players/random.hpp"
#include "support/generate.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

std::string with_note(const std::string& note) { return R"({"bpm": 120, "notes": [)" + note + "]}"; }
Beats beat_of(const std::string& json) {
  return parse_chart({"f", with_note(R"({"lane": 1, "beat": )" + json + "}")}).notes[0].beat;
}

}  // namespace

TEST_CASE("every way of writing a fraction gives the same beat") {
  for (const char* text : {"49/3", "16+1/3", " 16 + 1 / 3 ", "16 1/3", "17-2/3", "+98/6"})
    CHECK(parse_beats(text) == 49.0 / 3);
  CHECK(parse_beats("-1/3") == -1.0 / 3);
  CHECK(parse_beats("-1+1/4") == -0.75);
  CHECK(parse_beats("16.5") == 16.5);
  for (const char* text : {"", "1/0", "1/", "/3", "1/3/4", "1 6+1/3", "1,5", "-1 1/3", "nan", "1e999", "1/-3",
                           "1++1/3", "16+1"}) {
    CHECK_MESSAGE(!parse_beats(text), text);
  }
}

TEST_CASE("numbers of any length read as the nearest double") {
  CHECK(beat_of("0.33333333333333333333333333") == 1.0 / 3);
  CHECK(beat_of("1e2") == 100);
  CHECK(beat_of("0.00000000000000000000123456789012345678901") ==
        0.00000000000000000000123456789012345678901);
  CHECK(beat_of("0.999999999999999999") == 1);
  CHECK(beat_of("1234567890123456e-10") == 123456.7890123456);
  Random random(1);
  for (int trial = 0; trial < 20'000; ++trial) {
    const std::string text = fmt::format("{:.{}f}", random.uniform() * std::pow(10, trial % 9), trial % 23);
    REQUIRE(beat_of(text) == std::stod(text));
  }
}

TEST_CASE("notes come in any order, and a positive length makes a hold") {
  const Chart chart = parse_chart(
      {"f",
       with_note(
           R"({"beat": 2, "lane": 2.0}, {"lane": 1, "beat": 2, "length": "1/2"}, {"beat": 1, "lane": 4, "length": 0})")});
  const std::vector<TimedNote> notes = place_notes(chart.notes, {});
  CHECK(notes[0].lane == 4);
  CHECK(!notes[0].hold);
  CHECK(notes[1].end == 1.25);
  CHECK(notes[2].lane == 2);
}

TEST_CASE("a byte-order mark, comments and the shared keys are fine") {
  const Chart chart =
      parse_chart({"f",
                   "\xEF\xBB\xBF// \"one\r\n"
                   R"({"$schema": "a//b", "title": "x /* y \" */", /* , */ "meta": {"a": [null, true, 1e3]},
    "b\u0070m": 120, "notes": []} // end)"});
  CHECK(chart.title == "x /* y \" */");
  CHECK(chart.bpm == 120);
}

TEST_CASE("a written chart reads back the same, with one note a line") {
  Chart chart = song_of(500).chart;
  chart.title = "\"桶狭間\"\n";
  chart.allow = {{"overlap"}};
  const std::string text = chart_json(chart);
  const Chart again = parse_chart({"f", text});
  CHECK(again.title == chart.title);
  CHECK(fingerprint({again, {}}).notes == fingerprint({chart, {}}).notes);
  CHECK(chart_json(again) == text);
  CHECK(std::count(text.begin(), text.end(), '\n') == 510);
}

TEST_CASE("a waiver may name its beats and its lane, and reaches nothing outside them") {
  const Chart chart = parse_chart(
      {"f",
       R"({"notes": [], "allow": ["overlap", {"rule": "too-fast", "from": "1/3", "to": 4, "lane": 2}]})"});
  CHECK(chart.allow.at(0).covers({}, {}));
  const Waiver placed = parse_chart({"f", chart_json(chart)}).allow.at(1);
  CHECK(placed.check == "too-fast");
  CHECK((placed.covers(1.0 / 3, 2) && placed.covers(4, 2)));
  CHECK(!(placed.covers(0.25, 2) || placed.covers(4.25, 2) || placed.covers(2, 1)));
  CHECK(!(placed.covers({}, 2) || placed.covers(2, {})));
}

TEST_CASE("the hash that an imported chart stores never changes") {
  CHECK(chart_hash(parse_chart({"f", with_note(R"({"beat": "4/3", "lane": 2, "length": 1})")})) ==
        "9e3799e1c7c3b952");
}

TEST_CASE("sorting one lane's notes leaves another lane's duplicates in their order") {
  const Chart chart =
      parse_chart({"f", with_note(R"({"beat": 2, "lane": 2}, {"beat": 1, "lane": 1, "length": 1},
                                                     {"beat": 1, "lane": 1})")});
  CHECK(chart.notes.at(0).length == 1);
  CHECK(chart.notes.at(2).lane == 2);
}

TEST_CASE("a bad chart is refused with its place, cause and mend") {
  check_refusals(
      parse_chart,
      {
          {with_note(R"({"beat": 1, "lane": 1.9})"),
           "1:44: lane cannot be 1.9; use a whole number from 1 to 4"},
          {with_note(R"({"beat": 1, "lane": 5})"), "lane cannot be 5"},
          {with_note(R"({"beat": 1, "lane": "1"})"), "lane must be a number"},
          {with_note(R"({"beat": 1, "lane": 1, "lenght": 1})"),
           "unknown key \"lenght\" in a note; did you mean \"length\"?"},
          {with_note(R"({"beat": 1, "lane": 1, "lane": 2})"), "1:47: the key \"lane\" is repeated"},
          {with_note(R"({"beat": 1})"), "a note has no \"lane\""},
          {with_note(R"({"beat": 1e300, "lane": 1})"), "beat cannot be 1e300"},
          {with_note(R"({"beat": "1/0", "lane": 1})"), "\"1/0\" is not a number of beats"},
          {with_note(R"({"beat": 1/3, "lane": 1})"), "not valid JSON"},
          {with_note(R"({"beat": 01.5, "lane": 1})"), "not valid JSON"},
          {with_note(R"({"beat": 1.5 2, "lane": 1})"), "not valid JSON"},
          {with_note(R"({"beat": 1.5: "lane": 1})"), "not valid JSON"},
          {with_note(R"({"beat": 1, "lane": 1, "length": -1})"), "length cannot be -1"},
          {with_note(R"({"beat": 1, "lane": 1},)"), "1:46: not valid JSON: a trailing comma"},
          {with_note("{\"beat\": 1, \"lane\": 1}\n{\"beat\": 2, \"lane\": 1}"), "2:1: not valid JSON"},
          {with_note("") + "{}", "not valid JSON"},
          {R"({"bpm": 120, "notes": [{"beat": 1, "lane": 1})", "the file ends before its JSON does"},
          {R"({"bpm": 120, "notes": [{"beat": 1, "la)", "the file ends before its JSON does"},
          {R"({"notes": [], "allow": [{"from": 1}]})", "has no \"rule\""},
          {R"({"notes": [], "allow": [{"rule": "overlap", "from": 2, "to": 1}]})", "ends before it starts"},
          {R"({"bpm": 120})", "has no \"notes\""},
          {R"({"bpm": 0, "notes": []})", "bpm cannot be 0"},
          {R"({"swing": 1, "format": "sengoku-chart/2"})", "a later version than this program knows"},
          {R"({"format": "sengoku-replay/1", "inputs": []})", "where \"sengoku-chart/1\" is expected"},
          {R"({"meta": [tru], "notes": []})", "meta must be"},
          {R"({"meta": {"a": 1, "a": 2}, "notes": []})", "is repeated"},
          {R"({"meta": )" + std::string(2'000'000, '[') + "}", "nested past the limit of 64"},
          {std::string(2'000'000, '['), "must be one JSON object"},
          {"{\"title\": \"\xE9\", \"notes\": []}", "not UTF-8"},
          {std::string("\xFF\xFE{\0}\0", 6), "UTF-16"},
          {" \n", "the file is empty"},
      });
}
