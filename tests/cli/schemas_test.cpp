// The schemas that `init` writes accept what the program reads, and nothing else.
#include <fmt/format.h>

#include <set>

#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/game.hpp"
#include "sengoku/formats/log.hpp"
#include "support/project.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// Prints the name of each file of its arguments that fits the schema of its kind.
constexpr std::string_view validator = R"(
import json, jsonschema, sys
for file in sys.argv[1:]:
    kind = "game" if file.endswith("sengoku.json") else file.split(".")[-2]
    schema = json.load(open(f"new/schemas/{kind}.schema.json"))
    if jsonschema.Draft7Validator(schema).is_valid(json.load(open(file))): print(file)
)";

struct Schemas : Project {
  struct Case {
    std::string text;
    bool is_right = false;
  };

  Schemas() { expect("sengoku init new", 0); }

  std::set<std::string> fitting(const std::string& files) const {
    std::istringstream out(expect("/usr/bin/python3 -c " + shell_word(validator) + " " + files, 0));
    std::set<std::string> names;
    for (std::string name; std::getline(out, name);) names.insert(name);
    return names;
  }

  /// Each case's text takes the place of the @ in `frame`.
  void agree(const std::string& kind, auto parse, const std::string& frame,
             const std::vector<Case>& cases) const {
    const auto name = [&](std::size_t i) { return fmt::format("case{}.{}.json", i, kind); };
    for (std::size_t i = 0; i < cases.size(); ++i)
      write(name(i), std::string(frame).replace(frame.find('@'), 1, cases[i].text));
    const std::set<std::string> fit = fitting("case*." + kind + ".json");
    for (std::size_t i = 0; i < cases.size(); ++i) {
      const std::string refusal = refusal_of([&] { parse(Source{name(i), read(name(i))}); });
      CHECK_MESSAGE((refusal == "accepted") == cases[i].is_right, cases[i].text, ": ", refusal);
      CHECK_MESSAGE(fit.contains(name(i)) == cases[i].is_right, "the schema, on ", cases[i].text);
    }
    expect("rm case*", 0);
  }
};

}  // namespace

TEST_CASE_FIXTURE(Schemas, "schema and parser agree on beats and waivers") {
  agree("chart", parse_chart, R"({"bpm": 120, "notes": [{"lane": 1, "beat": "@"}]})",
        {{"-1 1/3", false},
         {"1 1/3", true},
         {"1e1+1/2", true},
         {"-1+1/3", true},
         {"16-1/3", true},
         {"1/3", true},
         {"-1/3", true},
         {" 2 + 1 / 3 ", true},
         {"1.5", true},
         {"1/0", false},
         {"1+", false},
         {"1/2/3", false},
         {"", false}});
  agree("chart", parse_chart, R"({"bpm": 120, "notes": [], "allow": [@]})",
        {{R"("overlap")", true},
         {R"({"rule": "pool-starvation", "from": "4+1/3", "to": 8, "lane": 2})", true},
         {R"({"rule": "overlap", "lane": 2})", true},
         {R"({"rule": "overlap", "lane": 5})", false},
         {R"({"rule": "overlap", "beat": 5})", false},
         {R"({"from": 4, "to": 8})", false}});
}

TEST_CASE_FIXTURE(Schemas, "schema and parser agree on keys, windows and a stage's own rules") {
  agree("game", parse_game, R"({"rules": {"keys": [@]}})",
        {{R"("A", "S", "K", "L")", true}, {R"("A", "S", "K", "A")", false}});
  agree("game", parse_game,
        R"({"rules": {"windows": [{"name": "@", "seconds": 0.1, "score": 1, "accuracy": 1, "damage": 1}]}})",
        {{"GOOD", true}, {"MISS", false}, {"miss", false}, {"NEAR MISS", true}});
  agree("game", parse_game, R"({"stages": [{"id": "a", "bpm": 120, @}]})",
        {{R"("rules": {"missDamage": 9})", true},
         {R"("rules": {"windows": [{"name": "KIWAMI", "seconds": 0.03}]})", true},
         {R"("highway": {"tapSlots": 12}, "numbers": {"bite": 4})", true},
         {R"("clock": {"nudge": 0.2})", true},
         {R"("rules": {"missDamag": 9})", false},
         {R"("rules": {"pick": "any"})", false},
         {R"("validate": {})", false}});
}

TEST_CASE_FIXTURE(Schemas, "schema and parser agree on pauses") {
  agree("replay", parse_json_log, R"({"beginsAt": 0, "inputs": [@]})",
        {{R"({"time": 1, "action": "pause"}, {"time": 2, "action": "resume"})", true},
         {R"({"time": 1, "action": "release"})", false},
         {R"({"time": 1, "action": "pause", "lane": 1})", false},
         {R"({"time": 1, "action": "pause", "key": "D"})", false},
         {R"({"action": "pause"})", false}});
}

TEST_CASE_FIXTURE(Schemas, "what learn writes fits the schemas, and passes --strict in a few lines") {
  std::filesystem::copy(root() / "docs/example", *this / "g", std::filesystem::copy_options::recursive);
  expect("sengoku learn g", 0);
  check_contains(read("g/sengoku.json"), R"("measured")");
  const std::string files = "g/sengoku.json g/sweeps/*-walk-1.*.json";
  CHECK(fitting(files).size() == std::stoul(expect("ls " + files + " | wc -l", 0)));
  CHECK(std::ranges::count(expect("sengoku validate g --strict", 0), '\n') < 10);
  expect("sengoku test g --update --strict", 0);
}
