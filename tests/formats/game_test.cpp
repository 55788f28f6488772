#include "sengoku/formats/game.hpp"

#include "sengoku/formats/json_text.hpp"
#include "sengoku/regress/mutation.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

std::string with_windows(const std::string& windows) {
  return R"({"rules": {"windows": [)" + windows + "]}}";
}

}  // namespace

TEST_CASE("objects merge with the defaults, and what a file sets is no longer assumed") {
  const Game game =
      parse_game({"f", R"({"rules": {"pick": "nearest"}, "highway": {"corridor": {"z": [0, 20]}}})"});
  CHECK(changes_between({}, game.settings) == std::vector<std::string>{"rules.pick: earliest -> nearest",
                                                                       "highway.corridor.z[0]: -1.5 -> 0",
                                                                       "highway.corridor.z[1]: 16.5 -> 20"});
  CHECK(!game.assumes(setting("rules.pick")));
  CHECK(game.assumes(setting("rules.missAfter")));
  CHECK(!game.assumes(setting("clock.nudge")));
}

TEST_CASE("windows replace the list, and one with a default's name may leave out its assumed values") {
  const Game game = parse_game({"f", with_windows(R"({"name": "SHIN", "seconds": 0.1})")});
  REQUIRE(game.settings.rules.windows.size() == 1);
  CHECK(game.settings.rules.windows[0].score == 600);
  CHECK(game.assumes(setting("rules.windows[].score")));
}

TEST_CASE("every setting in the table can be written, read back and told apart") {
  for (const Mutant& mutant : mutants_of({})) {
    Settings settings;
    mutant.changed.write_to(settings);
    const Game game = parse_game({"f", settings_json(list_settings(settings))});
    const std::vector<std::string> changes = changes_between({}, game.settings);
    REQUIRE(changes.size() == 1);
    CHECK(changes[0].starts_with(mutant.changed.key() + ":"));
  }
}

TEST_CASE("a missAfter inside the widest window is no error") {
  CHECK(parse_game({"f", R"({"rules": {"missAfter": 0.099}})"}).settings.rules.miss_after == 0.099);
}

TEST_CASE("settings that cannot be meant are refused") {
  check_refusals(
      parse_game,
      {
          {R"({"clock": {"nudge": 1.5}})", "1:21: nudge cannot be 1.5; use a number from 0 to 1"},
          {R"({"clock": {"snap": 0.1}})", "did you mean \"snapSeconds\"?"},
          {R"({"highway": {"tapSlots": -1}})", "tapSlots cannot be -1"},
          {R"({"highway": {"tapSlots": 2.5}})", "use a whole number"},
          {R"({"highway": {"laneX": [1, 2, 3]}})", "needs 4 values"},
          {R"({"highway": {"laneX": [4, 3, 2, 1]}})", "ascending"},
          {R"({"highway": {"corridor": {"x": [1, -1]}}})", "ascending"},
          {R"({"rules": {"pick": "nearst"}})", "did you mean \"nearest\"?"},
          {R"({"rules": {"comboStep": 0}})", "comboStep cannot be 0"},
          {R"({"rules": {"missAfter": 150}})", "missAfter cannot be 150"},
          {R"({"rules": {"keys": ["D", "F", "J", "d"]}})", "the same as rules.keys[0]"},
          {with_windows(""), "there are no windows"},
          {with_windows(R"({"name": "SHIN", "seconds": 0.09}, {"name": "KA", "seconds": 0.05})"),
           "narrowest first"},
          {with_windows(R"({"name": "KA", "seconds": 0.01}, {"name": "KA", "seconds": 0.05})"),
           "give each its own"},
          {with_windows(R"({"name": "GOOD", "seconds": 0.09})"),
           "1:33: a window needs \"score\"; only KIWAMI, SHIN and KA have defaults"},
          {with_windows(R"({"name": "MISS", "seconds": 1, "score": 0, "accuracy": 0, "damage": 0})"),
           "cannot be called MISS"},
          {R"({"stages": [{"id": "a", "bpm": 1}, {"id": "a", "bpm": 2}]})", "two stages have the id \"a\""},
          {R"({"stages": [{"id": "a"}]})", "1:20: a stage needs \"bpm\""},
          {R"({"stages": [{"id": "a", "bpm": 1, "sections": [{"name": "b", "beats": 0}]}]})",
           "beats cannot be 0"},
          {R"({"test": {"layers": ["judgments"]}})", "did you mean \"judgements\"?"},
      });
}

TEST_CASE("what a person sets wins over what was measured, and a stage's own over the game's") {
  const Game game = parse_game({"f", R"({
    "rules": {"missAfter": 0.2},
    "stages": [{"id": "a", "track": "a.ogg", "rules": {"holdScore": 1}, "numbers": {"ferocity": 1.5}}],
    "measured": {"rules": {"missAfter": 0.18, "rivalHealth": 500, "holdScore": 2},
                 "stages": [{"id": "a", "bpm": 138, "rules": {"rivalHealth": 850, "missAfter": 0.1}}]}})"});
  const Stage& stage = game.stages.at(0);
  CHECK(stage.grid.bpm == 138);
  CHECK(stage.track == "a.ogg");
  CHECK(stage.numbers.at("ferocity") == 1.5);
  const Rules rules = game.settings_on(stage).rules;
  CHECK(rules.miss_after == 0.2);
  CHECK(rules.rival_health == 850);
  CHECK(rules.hold_score == 1);
  CHECK(game.source_of(setting("rules.missAfter")) == Origin::set);
  CHECK(game.source_of(setting("rules.rivalHealth")) == Origin::measured);
  CHECK(game.source_of(setting("rules.pick")) == Origin::assumed);
}

TEST_CASE("an override wins over everything, and must name a value that the game has") {
  Game game = parse_game({"f", R"({"stages": [{"id": "a", "bpm": 1, "rules": {"pick": "locked"}}]})"});
  game.override_with(
      std::array{parse_override("rules.pick=front"), parse_override("rules.windows[0].seconds=0.04")});
  CHECK(game.settings_on(game.stages[0]).rules.pick == Pick::front);
  CHECK(game.settings.rules.narrowest().seconds == 0.04);
  for (const char* text : {"rules.pick", "rules.pick=x", "rules.pik=front", "highway.tapSlots=1.5",
                           "rules.windows[3].seconds=1", "rules.windows[0].seconds=1"})
    CHECK_THROWS_AS(Game().override_with(std::array{parse_override(text)}), Error);
}
