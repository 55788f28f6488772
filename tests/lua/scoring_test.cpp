#include "sengoku/lua/scoring.hpp"

#include <doctest/doctest.h>

#include <set>

#include "lua/games.hpp"
#include "sengoku/sim/replay.hpp"
#include "support/generate.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

const std::string counted_in =
    R"("clock": {"countInBeats": 4, "beforeAudio": "runs", "firstSample": "nudges"},)";

/// Plays generated duels on each stage, in the game and in the model with the game's scoring.lua.
void check_agreement(const StandIn& stand_in, const Driver& driver) {
  std::set<std::string> outcomes;
  for (const Stage& stage : stand_in.game->stages) {
    const Song song({.notes = *driver.chart(stage.id)}, stage, *stand_in.game);
    for (const Seconds spread : {0.06, 0.2}) {
      CAPTURE(stage.id);
      CAPTURE(spread);
      Log log{.inputs = sloppy_inputs(song, spread, stage.id.size())};
      const MadeUpDuel made = make_up_frames(
          {.lead_in = driver.lead_in(stage.id), .until = song.extent().until + 1, .fps = 47}, log.inputs);
      log.begins_at = made.begins_at;
      log.frames = made.frames;
      const Record real =
          driver.play({stage.id, song.chart.notes, 0, made.begins_at, log.frames, log.inputs}).record;
      const Record model{.facts = facts_of(replay(song.settings, song.notes, log), song.settings.rules)};
      for (const char* key :
           {"score", "maxCombo", "accuracy", "duel.outcome", "duel.playerHealth", "duel.rivalHealth"}) {
        INFO(std::string(key));
        const Value& ours = model.find(key)->value;
        const Value& theirs = real.find(key)->value;
        if (const double* number = std::get_if<double>(&theirs)) {
          CHECK(std::get<double>(ours) == doctest::Approx(*number).epsilon(1e-12));
        } else {
          CHECK(value_text(ours) == value_text(theirs));
        }
      }
      outcomes.insert(value_text(real.find("duel.outcome")->value));
    }
  }
  CHECK(outcomes == std::set<std::string>{"lost", "won"});
}

Result scored(const std::string& script, const Song& song, const Log& log, LuaLimits limits = {}) {
  const LuaProject project;
  project.write("p/scoring.lua", script);
  Settings settings = song.settings;
  settings.scoring = scripted_scoring(project.modules("scoring.lua"), song.stage, limits);
  return replay(settings, song.notes, log);
}

}  // namespace

TEST_CASE("a scoring script of about a screen gives the score and health of game a") {
  StandIn a("a", counted_in + R"("lua": {"driver": "sengoku_driver.lua", "scoring": "scoring.lua"},
    "rules": {"missAfter": 0.18, "pick": "front", "order": "lane-by-lane", "pressInHold": "judged",
              "holdGraceSeconds": 0.12, "holdTickBeats": 0.5, "endsAt": "stage-end", "outroSeconds": 1.5})");
  check_agreement(a, *a.games.driver(*a.game));
}

TEST_CASE("a scoring script of about a screen gives the score and health of game b") {
  StandIn b("b", R"("lua": {"driver": "sengoku_driver.lua", "scoring": "scoring.lua"},
    "clock": {"beforeAudio": "runs", "firstSample": "nudges"},
    "rules": {"missAfter": 0.14, "pick": "nearest", "order": "misses-then-lanes", "roundToSeconds": 0.001,
              "burnEarlySeconds": 0.2, "pressInHold": "ignored", "release": "graded", "holdGraceSeconds": 0.21,
              "releaseScale": 1.5, "overholdSeconds": 0.21, "overhold": "completed", "regrabSeconds": 0.08,
              "endsAt": "stage-end"})");
  check_agreement(b, *b.games.driver(*b.game));
}

TEST_CASE("a scoring script of about a screen gives the score and health of game c") {
  const std::string program = luau();
  if (program.empty()) return;
  StandIn c("c", counted_in + R"("lua": {"driver": "sengoku_driver.luau", "scoring": "scoring.lua"},
    "rules": {"missAfter": 0.16, "pick": "nearest", "order": "presses-first", "input": "every-press",
              "pressInHold": "ignored", "holdGraceSeconds": 0.12, "endsAt": "stage-end"})",
            program);
  check_agreement(c, *c.games.driver(*c.game));
}

TEST_CASE("the script to start from is our own formula, under any rules") {
  Song song = song_of(400);
  const Log log{.inputs = sloppy_inputs(song, 0.15, 1)};
  for (const Rules& rules : {Rules{}, Rules{.combo_step = 5,
                                      .rival_health = 300,
                                      .hold_tick_beats = 0.25,
                                      .hold_tick_score = 7,
                                      .hold_verdict = HoldVerdict::whole,
                                      .combo_counted = ComboCounted::after,
                                      .knock_out = KnockOut::either}}) {
    song.settings.rules = rules;
    const DuelState ours = replay(song.settings, song.notes, log).duel;
    const DuelState script = scored(std::string(scoring_template()), song, log).duel;
    const auto figures = [](const DuelState& duel) {
      return std::tuple(duel.score, duel.combo, duel.max_combo, duel.player_health, duel.rival_health,
                        duel.outcome, duel.over, duel.decided_at, duel.judged());
    };
    CHECK(figures(script) == figures(ours));
    CHECK(*script.accuracy == doctest::Approx(*ours.accuracy).epsilon(1e-12));
  }
}

TEST_CASE("a script sees the stage's numbers, the section and the chart's totals") {
  Stage stage{.id = "one", .grid = {.bpm = 143}, .numbers = {{"bounty", 1000}}};
  stage.add_section("intro", 7);
  stage.add_section("drop", 1);
  const Song song({.notes = {{.beat = 6}, {.beat = 7, .lane = 2, .length = 2}, {.beat = 8, .lane = 3}}},
                  stage);
  CHECK(scored(R"(return {miss = function(duel, note)
    if note.section and note.section.name == "drop" and note.beat == 7 and note.length == 2 then
      duel.score = duel.score + duel.stage.numbers.bounty + 100 * duel.chart.notes + 10 * duel.chart.holds + note.lane
    end
  end})",
               song, {})
            .duel.score == 1312);
}

TEST_CASE("a fault in a script says where it is") {
  const Song song({.notes = {{.beat = 4}}}, {});
  const auto fault = [&](const std::string& script) {
    return fault_in([&] { scored(script, song, {}, {.stall = 0.1}); });
  };
  check_contains(fault("return {miss = function()\nio.write(1) end}"), "scoring.lua:2: attempt to index");
  check_contains(fault("return {miss = function() error('no') end}"), "in lane 1");
  check_contains(fault("return {miss = function() while true do end end}"), "the limit of 0.1 s");
  check_contains(fault("return {holdend = print}"), "`holdend` is not one of");
  check_contains(fault("return {miss = function(duel) duel.score = 0 / 0 end}"), "`duel.score` as a number");
  check_contains(fault("return {begin = function(duel) duel.outcome = 'win' end}"), "`duel.outcome`");
  check_contains(fault(""), "must return a table");
}
