#include "sengoku/formats/chart_edit.hpp"

#include "sengoku/formats/chart.hpp"
#include "support/refusal.hpp"

using namespace sengoku;

namespace {

/// Edits the notes of `list`, which are on beats 1, 2 and so on, by a letter each: keep, remove, lane 4, tap,
/// shorten.
std::string edited(const std::string& list, std::string_view letters, bool as_diff = false) {
  const std::string start = "{\"notes\": ";
  const Source source{"a.chart.json", start + list + "}"};
  const std::vector<Note> notes = parse_chart(source).notes;
  std::vector<NoteEdit> edits;
  for (std::size_t i = 0; i < letters.size(); ++i) {
    if (letters[i] == 'k') continue;
    std::optional<Note>& now = edits.emplace_back(NoteEdit{notes[i], notes[i]}).now;
    if (letters[i] == 'l') now->lane = 4;
    if (letters[i] == 't') now->length = 0;
    if (letters[i] == 's') now->length = 1.0 / 3;
    if (letters[i] == 'r') now.reset();
  }
  const std::vector<Splice> splices = splices_for(source, edits);
  if (as_diff) return unified_diff(source, splices);
  const std::string text = spliced(source.text, splices);
  CHECK_NOTHROW(parse_chart({"a.chart.json", text}));
  return text.substr(start.size(), text.size() - start.size() - 1);
}

}  // namespace

TEST_CASE("an edit changes only its value") {
  CHECK(edited(R"([{ "lane" : 1/*x*/, "beat":1.0 }])", "l") == R"([{ "lane" : 4/*x*/, "beat":1.0 }])");
  CHECK(edited(R"([{"beat":1,"l\u0061ne":1}])", "l") == R"([{"beat":1,"l\u0061ne":4}])");
  CHECK(edited(R"([{"beat":1,"lane":1,"length":"1 1/2"}])", "s") ==
        R"([{"beat":1,"lane":1,"length":"1/3"}])");
}

TEST_CASE("a hold that becomes a tap loses its length, wherever that is") {
  for (const char* hold :
       {R"([{"beat": 1, "lane": 1, "length": 2}])", R"([{"length": 2, "beat": 1, "lane": 1}])",
        R"([{"beat": 1, "length": "1/2", "lane": 1}])"})
    CHECK(edited(hold, "t") == R"([{"beat": 1, "lane": 1}])");
  CHECK(edited("[{\n \"beat\": 1,\n \"lane\": 1, // c\n \"length\": 2\n}]", "t") ==
        "[{\n \"beat\": 1,\n \"lane\": 1 // c\n}]");
}

TEST_CASE("a removed note takes its line and its comma, and leaves comments") {
  const std::string one = R"({"beat": 1, "lane": 1})";
  const std::string two = R"({"beat": 2, "lane": 1})";
  const std::string three = R"({"beat": 3, "lane": 1})";
  const std::string lines = "[\r\n\t" + one + ", // a, }\r\n\t" + two + ",\r\n\t" + three + "\r\n]";
  CHECK(edited(lines, "krk") == "[\r\n\t" + one + ", // a, }\r\n\t" + three + "\r\n]");
  CHECK(edited(lines, "krr") == "[\r\n\t" + one + " // a, }\r\n]");
  CHECK(edited(lines, "rrr") == "[\r\n\t// a, }\r\n]");
  const std::string row = "[" + one + ", " + two + ", " + three + "]";
  CHECK(edited(row, "rkk") == "[" + two + ", " + three + "]");
  CHECK(edited(row, "krr") == "[" + one + "]");
  CHECK(edited("[" + one + "\n, " + two + "\n, " + three + "\n]", "kkr") == "[" + one + "\n, " + two + "\n]");
  CHECK(edited(R"([{"beat":1,/* why */"lane":1},)" + two + "]", "rk") == "[/* why */" + two + "]");
}

TEST_CASE("a diff has a hunk for each group of changes") {
  std::string list = "[\n";
  for (int beat = 1; beat <= 12; ++beat)
    list += "{\"beat\":" + std::to_string(beat) + ",\"lane\":1}" + (beat < 12 ? ",\n" : "]");
  CHECK(edited(list, "rlkkkkkkkkkl", true) == R"(--- a.chart.json
+++ a.chart.json
@@ -1,6 +1,5 @@
 {"notes": [
-{"beat":1,"lane":1},
-{"beat":2,"lane":1},
+{"beat":2,"lane":4},
 {"beat":3,"lane":1},
 {"beat":4,"lane":1},
 {"beat":5,"lane":1},
@@ -10,4 +9,4 @@
 {"beat":9,"lane":1},
 {"beat":10,"lane":1},
 {"beat":11,"lane":1},
-{"beat":12,"lane":1}]}
\ No newline at end of file
+{"beat":12,"lane":4}]}
\ No newline at end of file
)");
}
