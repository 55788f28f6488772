// The parts of the manual that come from the code, between `<!-- NAME -->` and `<!-- end -->`; and the
// schemas.
#include <fmt/format.h>

#include "docs/manual.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/catalogue.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/project/init.hpp"
#include "sengoku/report/rules_text.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

void check_part(const std::string& page, const std::string& name, const std::string& part) {
  std::string text = contents(root() / "docs" / page);
  const std::size_t start = text.find('\n', text.find("<!-- " + name + " -->")) + 1;
  REQUIRE(start > 0);
  check_current(root() / "docs" / page, text.replace(start, text.find("<!-- end -->", start) - start, part));
}

std::string settings_part(Origin origin) {
  std::string part = "| key | default | meaning |\n| --- | --- | --- |\n";
  for (const SettingRow& row : setting_rows({})) {
    if (row.setting->origin == origin && row.setting->turned_on_by.empty())
      part += fmt::format("| `{}` | {} | {} |\n", row.key, values_text(row.values, *row.setting),
                          row.setting->meaning);
  }
  return part;
}

/// A script that prints the files that a real validator finds fault with.
constexpr std::string_view validator = R"(
import glob, json, jsonschema, re, sys
for kind, pattern in (("game", "sengoku.json"), ("game", "*.game.json"), ("chart", "*.chart.json"), ("replay", "*.replay.json")):
    schema = json.load(open(f"{sys.argv[1]}/{kind}.schema.json"))
    jsonschema.Draft7Validator.check_schema(schema)
    for file in sorted(glob.glob("**/" + pattern, recursive=True)):
        text = re.sub(r"(?m)^//.*", "", open(file, encoding="utf-8").read())
        print(file, "fits" if jsonschema.Draft7Validator(schema).is_valid(json.loads(text)) else "fails")
)";

std::string verdicts_in(const Sandbox& sandbox) {
  const Ran outcome = sandbox.run("/usr/bin/python3 -c " + shell_word(validator) + " " +
                                  shell_word((root() / "docs/schemas").string()));
  REQUIRE_MESSAGE(outcome.status == 0, outcome.err);
  return outcome.out;
}

}  // namespace

TEST_CASE("the manual's settings are the table's") {
  for (const Origin origin : {Origin::documented, Origin::assumed, Origin::tool})
    check_part("model.md", std::string(name_of(origin, origin_names)), settings_part(origin));
}

TEST_CASE("the manual has each mechanism, with its choices in order or its default") {
  const std::string page = contents(root() / "docs/model.md");
  const std::size_t table = page.find("## Mechanisms");
  for (const SettingRow& row : setting_rows({})) {
    if (row.setting->turned_on_by.empty()) continue;
    const std::size_t start = page.find("`" + row.key + "`", table);
    REQUIRE_MESSAGE(start != std::string::npos, row.key);
    const std::string line = page.substr(start, page.find('\n', start) - start);
    std::size_t at = 0;
    for (const std::string_view name : row.setting->choices) {
      at = line.find(fmt::format("`{}`", name), at);
      CHECK_MESSAGE(at != std::string::npos, row.key, " lacks ", name);
    }
    const std::string value = values_text(row.values, *row.setting);
    if (row.setting->choices.empty() && value != "0")
      CHECK_MESSAGE(line.starts_with(fmt::format("`{}` ({})", row.key, value)), line);
  }
}

TEST_CASE("the manual's rules are the registry's") {
  std::string part = "| rule | level | when |\n| --- | --- | --- |\n";
  for (const Check& rule : all_checks())
    part +=
        fmt::format("| `{}` | {} | {} |\n", rule.name, name_of(rule.severity, severity_names), rule.summary);
  check_part("rules.md", "rules", part);
}

TEST_CASE("the manual's library examples are the ones that are compiled") {
  for (const std::string name : {"uses_sim.cpp", "uses_sengoku.cpp"})
    check_part("library.md", name, "```cpp\n" + contents(root() / "tests/install" / name) + "```\n");
}

TEST_CASE("the shipped schemas are the program's") {
  for (const Source& schema : schema_files())
    check_current(root() / "docs/schemas" / schema.name, schema.text);
}

TEST_CASE("the schemas accept every file that is shipped or that the program and the recorder write") {
  const Sandbox sandbox;
  REQUIRE(sandbox
              .run(fmt::format("cp -r {0}/charts {0}/tests/data/seeds . && sengoku init new && mkdir game && "
                               "lua5.4 {0}/tests/lua/record.lua game && "
                               "sengoku validate charts/starved.chart.json --no-audio --witness witness",
                               shell_word(root().string())))
              .status == 0);
  const std::string verdicts = verdicts_in(sandbox);
  CHECK_MESSAGE(verdicts.find("fails") == std::string::npos, verdicts);
  CHECK(std::count(verdicts.begin(), verdicts.end(), '\n') > 30);
}

TEST_CASE("the schemas reject what the parsers reject for its shape") {
  const Sandbox sandbox;
  int count = 0;
  const auto both_reject = [&](const std::string& kind, auto parse, const std::string& text) {
    CHECK_MESSAGE(refusal_of([&] { parse(Source{"f", text}); }) != "accepted", text);
    sandbox.write(fmt::format("{}.{}.json", ++count, kind), text);
  };
  for (const char* note :
       {R"({"beat": 1, "lane": 1.9})", R"({"beat": 1, "lane": 0})", R"({"lane": 1})",
        R"({"beat": "1/0", "lane": 1})", R"({"beat": "-1 1/3", "lane": 1})", R"({"beat": "one", "lane": 1})",
        R"({"beat": 1e300, "lane": 1})", R"({"beat": 1, "lane": 1, "length": "-1/2"})",
        R"({"beat": 1, "lane": 1, "x": 1})", "[]"}) {
    both_reject("chart", parse_chart, fmt::format(R"({{"bpm": 1, "notes": [{}]}})", note));
  }
  for (const char* text : {R"({"bpm": 1})", R"({"bpm": "1", "notes": []})",
                           R"({"format": "sengoku-chart/2", "bpm": 1, "notes": []})"})
    both_reject("chart", parse_chart, text);
  for (
      const char* text :
      {R"({"clock": {"nudge": 2}})", R"({"clok": {}})", R"({"rules": {"pick": "x"}})",
       R"({"rules": {"windows": []}})", R"({"rules": {"keys": ["A"]}})",
       R"({"rules": {"windows": [{"name": "X", "seconds": 1}]}})", R"({"highway": {"tapSlots": 1.5}})",
       R"({"stages": [{"id": "a"}]})", R"({"title": 1})", R"({"rules": {"keys": ["A", "A", "B", "C"]}})",
       R"({"rules": {"windows": [{"name": "MISS", "seconds": 0.1, "score": 1, "accuracy": 1, "damage": 1}]}})"}) {
    both_reject("game", parse_game, text);
  }
  for (const char* text :
       {"{}", R"({"inputs": [{"time": 1}]})", R"({"inputs": [{"time": 1, "lane": 1, "action": "x"}]})",
        R"({"inputs": [], "frames": [[1]]})", R"({"inputs": [], "frames": [[null, 1]]})",
        R"({"inputs": [], "observed": {"score": "1"}})", R"({"inputs": [], "observed": {}})",
        R"({"inputs": [], "settings": {"stages": []}})"}) {
    both_reject("replay", parse_json_log, text);
  }
  const std::string verdicts = verdicts_in(sandbox);
  CHECK_MESSAGE(verdicts.find("fits") == std::string::npos, verdicts);
  CHECK(std::count(verdicts.begin(), verdicts.end(), '\n') == count);
}
