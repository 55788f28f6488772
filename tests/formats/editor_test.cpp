#include <nlohmann/json.hpp>
#include <set>

#include "editor_files.hpp"
#include "support/sandbox.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using nlohmann::json;

namespace {

Source file_in(const std::filesystem::path& folder, const json& entry) {
  const std::string name = entry["file"];
  return {name, contents(folder / name)};
}

std::vector<TimedNote> timed(const Chart& chart) {
  return place_notes(chart.notes, {.bpm = chart.bpm.value_or(0), .offset = chart.offset.value_or(0)});
}

double apart(double value, const json& expected) { return std::abs(value - expected.get<double>()); }

void check_real_chart(const Difficulty& difficulty, const json& expected, Seconds tolerance) {
  const std::vector<TimedNote> notes = timed(difficulty.chart);
  REQUIRE(!notes.empty());
  PerLane<int> per_lane{};
  for (const TimedNote& note : notes) ++per_lane[note.lane - 1];
  int left_out = 0;
  for (const Finding& remark : difficulty.remarks)
    if (remark.message.starts_with("left out ")) left_out += std::stoi(remark.message.substr(9));

  CHECK(apart(difficulty.chart.bpm.value_or(0), expected["bpm"]) < 1e-6);
  CHECK(per_lane == expected["perLane"].get<PerLane<int>>());
  CHECK(std::ranges::count(notes, true, &TimedNote::hold) == expected["holds"].get<int>());
  CHECK(left_out == expected["leftOut"].get<int>());
  CHECK(apart(notes.front().time, expected["firstSeconds"]) < tolerance);
  CHECK(apart(notes.back().time, expected["lastSeconds"]) < tolerance);
  CHECK(apart(last_end(notes), expected["lastEndSeconds"]) < tolerance);
}

const Source several{"song.sm",
                     "#BPMS:0=120;\n"
                     "#NOTES:dance-single::Easy:1::1000;\n"
                     "#NOTES:dance-double::Hard:1::10000000;\n"
                     "#NOTES:dance-single::Edit:1::2000;\n"
                     "#NOTES:dance-single::Edit:1::0011;\n"};

}  // namespace

TEST_CASE("each small file with a trap is read rightly, or refused") {
  const auto folder = root() / "tests/data/imports";
  const json cases = json::parse(contents(folder / "expected.json"));
  CHECK(cases.size() == 29);
  for (const json& expected : cases) {
    const Source source = file_in(folder, expected);
    const std::string result = reading(source);
    INFO(source.name, ": ", result);
    REQUIRE((result.starts_with("refused") || result.starts_with("error")) == expected.contains("refused"));
    if (expected.contains("refused")) continue;

    const Chart chart = only_difficulty(source).chart;
    const std::vector<TimedNote> notes = timed(chart);
    CHECK(chart.bpm == expected["bpm"].get<double>());
    REQUIRE(notes.size() == expected["notes"].size());
    for (std::size_t index = 0; index < notes.size(); ++index) {
      const json& note = expected["notes"][index];
      CHECK(notes[index].lane == note["lane"].get<int>());
      CHECK(apart(notes[index].time, note["seconds"]) < 1e-6);
      CHECK(apart(notes[index].end, note["endSeconds"]) < 1e-6);
    }
  }
}

TEST_CASE("real files agree with what other parsers read") {
  const auto folder = outside("real/charts");
  if (!folder) return;
  const std::set<std::string> on_one_grid{"s04 1", "s20 4", "o35 1"};
  int checked = 0;
  for (const json& file : json::parse(contents(*folder / "charts.json"))) {
    const Source source = file_in(*folder, file);
    const std::vector<Difficulty> difficulties = parse_editor_file(source);
    REQUIRE(difficulties.size() == file["charts"].size());
    for (const Difficulty& difficulty : difficulties) {
      const json& expected = file["charts"][difficulty.number - 1];
      INFO(source.name, " ", difficulty.number);
      ++checked;
      CHECK(difficulty.name == expected["name"].get<std::string>());
      // The other parsers call any change of tempo a fault, even one that moves no note.
      if (on_one_grid.contains(fmt::format("{} {}", source.name.substr(0, 3), difficulty.number))) {
        CHECK(!difficulty.refusal);
        continue;
      }
      CHECK(difficulty.refusal.has_value() == expected["bpm"].is_null());
      if (!difficulty.refusal && !expected["bpm"].is_null())
        check_real_chart(difficulty, expected, source.name.ends_with(".osu") ? 0.002 : 1e-6);
    }
  }
  CHECK(checked == 133);
}

TEST_CASE("an editor's file is known by its ending, in any case") {
  for (const char* name : {"a.sm", "dir/A.SSC", "a.b.Osu"}) CHECK(is_editor_file(name));
  for (const char* name : {"sm", "a.sm.old", "a.chart.json", "prism", ""}) CHECK(!is_editor_file(name));
}

TEST_CASE("UTF-16 is named as the cause, with or without its mark") {
  for (const std::string& text : {std::string("\xFF\xFE#\0", 4), std::string("#\0T\0", 4)})
    CHECK(reading({"a.sm", text}) == "error 0:0 the file is UTF-16, or is not text");
}

TEST_CASE("four-lane charts are numbered from 1, and a refusal does not stop the others") {
  const std::vector<Difficulty> all = parse_editor_file(several);
  REQUIRE(all.size() == 3);
  CHECK(all[1].refusal.value_or(Finding{}).place.line == 4);
  CHECK(all[2].number == 3);
  CHECK(sketch(all[2].chart) == "0:3 0:4");
}

TEST_CASE("a difficulty is chosen by its number, or its name in any case") {
  const std::vector<Difficulty> all = parse_editor_file(several);
  CHECK(choose_difficulty(all, "song.sm", "eASY").number == 1);
  CHECK(choose_difficulty(all, "song.sm", "3").number == 3);
}

TEST_CASE("a choice that is missing, unknown or ambiguous lists the difficulties") {
  const auto complaint = [](std::string_view choice) {
    try {
      return choose_difficulty(parse_editor_file(several), "song.sm", choice).name;
    } catch (const Error& error) {
      CHECK(error.finding().help.ends_with("1 Easy (1 note), 2 Edit (cannot be imported), 3 Edit (2 notes)"));
      return error.finding().message;
    }
  };
  CHECK(complaint("") == "the file has 3 difficulties");
  CHECK(complaint("4") == "no difficulty is called \"4\"");
  CHECK(complaint("edit") == "2 difficulties are called \"edit\"");
}
