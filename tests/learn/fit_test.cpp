#include "sengoku/learn/fit.hpp"

#include <doctest/doctest.h>

#include "sengoku/learn/lesson.hpp"
#include "sengoku/sim/replay.hpp"

using namespace sengoku;

namespace {

/// The model stands in for a game, so that each mechanism can be tried without writing one.
RunTrials game_with(const Settings& truth) {
  return [=](std::span<Trial> trials) {
    for (Trial& trial : trials) {
      const Song song(trial.song.chart, trial.song.stage, {.settings = truth});
      Replay replay(song.settings, song.notes, trial.log);
      std::vector<Seconds> times;
      const Result result = replay.run([&](const Frame&) { times.push_back(replay.play().song_time()); });
      Record record{.facts = facts_of(result, truth.rules), .judgements = std::vector<NoteRecord>()};
      for (std::size_t id = 0; id < song.notes.size(); ++id) {
        if (result.judgements[id].judged())
          record.judgements->push_back(record_of(song.chart.notes[id], result.judgements[id], truth.rules));
      }
      trial.game = game_play(trial.log, record, times, result.duel.over);
    }
  };
}

/// What `learn` gets wrong of a game with these settings.
std::vector<std::string> misread(const Settings& truth) {
  Stage stage{.id = "s", .grid = {.bpm = 143}};
  stage.add_section("all", 96);
  const Lesson lesson =
      learn_from_game({{.stage = stage, .lead_in = truth.clock.count_in_seconds}}, game_with(truth));
  return changes_between(truth, assigned({}, lesson.measured));
}

}  // namespace

TEST_CASE("a value comes out with the fewest digits that the evidence allows") {
  CHECK(simplest_between(0.17998, 0.18001) == 0.18);
  CHECK(simplest_between(0.1412, 0.1431) == 0.142);
  CHECK(simplest_between(1.33333, 1.33334) == 4.0 / 3);
  CHECK(simplest_between(-1e-6, 0.003) == 0);
}

TEST_CASE(
    "learn finds keys that are read before the tick, one verdict for a hold, and our formula's numbers") {
  Settings truth{.clock = {.nudge = 0.25,
                           .snap = 0.1,
                           .count_in_seconds = 2.5,
                           .before_audio = BeforeAudio::runs,
                           .pause_at = PauseAt::frame_start},
                 .rules = {.miss_after = 0.25,
                           .pick = Pick::nearest,
                           .hold_grace = 0.1,
                           .hold_score = 80,
                           .combo_step = 10,
                           .max_multiplier = 8,
                           .miss_damage = 2.5,
                           .order = Order::presses_first,
                           .input_time = InputTime::previous_frame,
                           .burn_early = 0.22,
                           .burn_late = 0.18,
                           .hold_verdict = HoldVerdict::whole,
                           .combo_counted = ComboCounted::after},
                 .highway = {.tap_slots = 8, .miss_linger = 0.25, .approach = 2}};
  truth.rules.windows = {{"PERFECT", 0.0333, 320, 1, 2}, {"GOOD", 0.1, 100, 0.5, 0.5}};
  CHECK(joined(misread(truth)) == "");
}

TEST_CASE("learn finds a regrab from the last frame held, ticks, and a stray that drops holds") {
  const Settings truth{.rules = {.hold_grace = 0.05,
                                 .order = Order::misses_then_lanes,
                                 .calibration_sign = CalibrationSign::added,
                                 .uncalibrated = Uncalibrated::deadlines,
                                 .press_in_hold = PressInHold::ignored,
                                 .stray = Stray::drops_holds,
                                 .hold_tick_seconds = 0.1,
                                 .hold_tick_score = 5,
                                 .regrab = 0.15,
                                 .regrab_from = RegrabFrom::last_held,
                                 .paused_hold = PausedHold::let_go}};
  CHECK(joined(misread(truth)) == "");
}
