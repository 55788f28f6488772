// The mechanisms that are off by default, and the library's doors.
#include <doctest/doctest.h>

#include <stdexcept>

#include "sengoku/game/song.hpp"
#include "support/duel.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

namespace {

Duel under(Rules rules, Duel duel) {
  duel.settings.rules = std::move(rules);
  return duel;
}

HoldResult fate(const Rules& rules, std::vector<Input> inputs) {
  return under(rules, {{hold(2, 4)}, std::move(inputs)}).play().judgements[0].hold;
}

Input pause(Seconds time) { return {.time = time, .action = Action::pause}; }
Input resume(Seconds time) { return {.time = time, .action = Action::resume}; }

constexpr HoldResult completed = HoldResult::completed;
constexpr HoldResult dropped = HoldResult::dropped;

}  // namespace

TEST_CASE("with a front-of-lane pick, a note that is too late to hit eats the next one's press") {
  const Duel duel{{tap(2), tap(2.16)}, {press(2.16)}};
  CHECK(under({.miss_after = 0.18}, duel).verdicts() == "MISS KIWAMI");
  CHECK(under({.miss_after = 0.18, .pick = Pick::front}, duel).verdicts() == "MISS MISS");
}

TEST_CASE("presses before misses can save a note on the frame that would miss it") {
  const Duel duel{{tap(2)}, {press(2.12)}, frames_at({1.9, 2.12})};
  CHECK(under({.miss_after = 0.1}, duel).verdicts() == "MISS");
  for (const Order order :
       {Order::presses_first, Order::holds_last, Order::lanes_then_misses, Order::lane_by_lane})
    CHECK(under({.miss_after = 0.1, .order = order}, duel).verdicts() == "KA");
}

TEST_CASE("lane by lane, a miss breaks the combo before a later lane's hit and after an earlier one's") {
  const auto longest = [](Lane missed, Lane hit) {
    const Duel duel{
        {tap(1, 2), tap(1.8, missed), tap(2, hit)}, {press(1, 2), press(2, hit)}, frames_at({1, 2})};
    return under({.order = Order::lane_by_lane}, duel).play().duel.max_combo;
  };
  CHECK(longest(1, 4) == 1);
  CHECK(longest(4, 1) == 2);
}

TEST_CASE("a press in the band beyond the windows burns its note") {
  const Duel early{{tap(2)}, {press(1.82), press(2)}};
  CHECK(early.verdicts() == "KIWAMI");
  CHECK(under({.burn_early = 0.2}, early).verdicts() == "MISS");
  CHECK(under({.burn_early = 0.17}, early).verdicts() == "KIWAMI");
  CHECK(under({.miss_after = 0.3, .burn_late = 0.2}, {{tap(2), tap(2.2)}, {press(2.18)}}).verdicts() ==
        "MISS MISS");
}

TEST_CASE("rounding to milliseconds widens a window by half of one") {
  CHECK(under({.round_to = 0.001}, {{tap(2), tap(3)}, {press(2.0454), press(3.0455)}}).verdicts() ==
        "KIWAMI SHIN");
}

TEST_CASE("an input can be judged at the previous frame's time, and a calibration can be added") {
  const Duel duel{{tap(2)}, {press(2.06)}, frames_at({2.01, 2.06})};
  CHECK(under({.input_time = InputTime::previous_frame}, duel).play().judgements[0].offset == Approx(0.01));
  CHECK(under({.calibration = 0.02, .calibration_sign = CalibrationSign::added}, duel)
            .play()
            .judgements[0]
            .offset == Approx(0.08));
}

TEST_CASE("deadlines can ignore the calibration") {
  const Duel duel{{tap(2)}, {press(2.2)}};
  CHECK(under({.calibration = 0.1}, duel).verdicts() == "KA");
  CHECK(under({.calibration = 0.1, .uncalibrated = Uncalibrated::deadlines}, duel).verdicts() == "MISS");
}

TEST_CASE("a press while its lane holds can be ignored, or judged with the hold going on") {
  const Duel duel{{hold(2, 4), tap(4.1)}, {press(2), press(3), press(3.99)}};
  CHECK(under({.press_in_hold = PressInHold::ignored}, duel).verdicts() == "KIWAMI MISS");
  CHECK(under({.press_in_hold = PressInHold::judged}, duel).verdicts() == "KIWAMI KA");
  CHECK(fate({.press_in_hold = PressInHold::judged}, {press(2), press(3)}) == completed);
}

TEST_CASE("polled keys do not see a release and a press within one frame") {
  Duel duel{{hold(2, 4)}, {press(2), release(2.99), press(3)}, frames_at({2, 3, 4})};
  CHECK(duel.play().judgements[0].hold == dropped);
  CHECK(
      under({.input = Keys::polled, .press_in_hold = PressInHold::ignored}, duel).play().judgements[0].hold ==
      completed);
  CHECK(under({.input = Keys::every_press}, {{tap(2), tap(2.05)}, {press(2), press(2)}}).verdicts() ==
        "KIWAMI SHIN");
}

TEST_CASE("a game that reads only the keys' state misses a tap that is over within a frame") {
  const Duel duel{{tap(2), tap(3)}, {press(1.99), release(2), press(3)}, frames_at({1.9, 2, 3})};
  CHECK(under({.input = Keys::polled}, duel).verdicts() == "KIWAMI KIWAMI");
  CHECK(under({.input = Keys::key_state}, duel).verdicts() == "MISS KIWAMI");
}

TEST_CASE("a hold ticks until its end or its release") {
  const Rules rules{.hold_score = 0, .hold_tick_beats = 1, .hold_tick_score = 7};
  CHECK(under(rules, {{hold(2, 4)}, {press(2)}}).play().duel.score == 1000 + 3 * 7);
  CHECK(under(rules, {{hold(2, 4)}, {press(2), release(3.2)}}).play().duel.score == 1000 + 2 * 7);
}

TEST_CASE("a graded release must come near the hold's end, and holding too long drops it") {
  const Rules graded{.release = Release::graded};
  CHECK(fate(graded, {press(2), release(4.1)}) == completed);
  CHECK(fate(graded, {press(2), release(3.8)}) == dropped);
  CHECK(fate(graded, {press(2)}) == dropped);
  CHECK(fate({.release = Release::graded, .overhold = Overhold::completed}, {press(2)}) == completed);
}

TEST_CASE("a hold can be regrabbed in time, counted from the release or from the last frame held") {
  CHECK(fate({.regrab = 0.1}, {press(2), release(3), press(3.09)}) == completed);
  CHECK(fate({.regrab = 0.1}, {press(2), release(3), press(3.13)}) == dropped);
  const Duel duel{{hold(2, 4)}, {press(2), release(3), press(3.2)}, frames_at({2, 2.95, 3, 3.08, 3.2, 4})};
  CHECK(under({.regrab = 0.1}, duel).play().judgements[0].hold == completed);
  CHECK(under({.regrab = 0.1, .regrab_from = RegrabFrom::last_held}, duel).play().judgements[0].hold ==
        dropped);
}

TEST_CASE("a hold whose key is up at its end completes, unless the game looks at the slip first or waits") {
  const auto ends = [](SlipAtEnd at_end, Seconds last_frame) {
    const Duel duel{{hold(2, 4)}, {press(2), release(3.95)}, frames_at({2, 3.95, last_frame, 5})};
    return under({.hold_grace = 0, .regrab = 0.1, .slip_at_end = at_end}, duel).play().judgements[0].hold;
  };
  CHECK(ends(SlipAtEnd::completes, 4.1) == completed);
  CHECK(ends(SlipAtEnd::lapses_first, 4.1) == dropped);
  CHECK(ends(SlipAtEnd::lapses_first, 4.01) == completed);
  CHECK(ends(SlipAtEnd::waits, 4.01) == dropped);
}

TEST_CASE("with one verdict for a hold, a drop is a MISS, and costs health once") {
  const Duel duel = under({.hold_verdict = HoldVerdict::whole},
                          {{hold(2, 4), hold(5, 6)}, {press(2), release(3), press(5.06)}});
  CHECK(duel.verdicts() == "MISS SHIN");
  CHECK(duel.play().duel.player_health == 96);
  CHECK(under({.release = Release::graded, .hold_verdict = HoldVerdict::worse},
              {{hold(2, 4)}, {press(2), release(4.1)}})
            .verdicts() == "KA");
}

TEST_CASE("a stray press can drop every hold") {
  CHECK(fate({}, {press(2), press(3, 4)}) == completed);
  CHECK(fate({.stray = Stray::drops_holds}, {press(2), press(3, 4)}) == dropped);
}

TEST_CASE("a pause freezes the clock and the judging") {
  const std::vector<Frame> frames{{1, 1}, {2, 1}, {9, 1}, {10, 2}};
  Duel duel{{tap(1.05), tap(2)}, {pause(1), press(2), resume(9), press(10)}, frames};
  CHECK(duel.verdicts() == "MISS KIWAMI");
  CHECK(duel.play().stray_presses == 0);
  CHECK(duel.play().snaps == 0);
}

TEST_CASE("a key that comes up in a pause drops its hold on resuming, unless the game does not notice") {
  const std::vector<Input> inputs{press(2), pause(3), release(3), resume(3)};
  CHECK(fate({}, inputs) == dropped);
  CHECK(fate({.paused_hold = PausedHold::kept}, inputs) == completed);
  CHECK(fate({.paused_hold = PausedHold::let_go}, {press(2), pause(3), resume(3)}) == dropped);
}

TEST_CASE("a count-in runs on the wall clock from the duel's beginning, and then hears the audio") {
  Clock clock({.count_in_beats = 4, .before_audio = BeforeAudio::runs, .first_sample = FirstSample::nudges},
              {.bpm = 120});
  clock.begin_at(10);
  clock.tick(11);
  CHECK(clock.song_time() == -1);
  clock.tick(12.01, 0);
  CHECK(clock.song_time() == Approx(0.01));
  clock.tick(12.02, 0);
  CHECK(clock.song_time() == Approx(0.02 * 0.82));
}

TEST_CASE("a knock-out ends the duel only where the healths are known") {
  const Chart chart{.notes = {{.beat = 2}, {.beat = 4}, {.beat = 6}}};
  Game game{.given = {{.setting = &setting("rules.knockOut"), .value = "player"},
                      {.setting = &setting("rules.playerHealth"), .value = 8.0}}};
  const auto unjudged = [&] {
    game.settings = assigned({}, game.given);
    const Song song(chart, {}, game);
    return replay(song.settings, song.notes, {}).unjudged();
  };
  CHECK(unjudged() == 0);
  game.given.push_back({.setting = &setting("rules.missDamage"), .value = 4.0});
  CHECK(unjudged() == 1);
}

TEST_CASE("a stage has its own rules, its own tempo on the clock, and an end") {
  Stage stage{.grid = {.bpm = 150}, .given = {{.setting = &setting("rules.rivalHealth"), .value = 3.0}}};
  stage.add_section("all", 8);
  const Song song({.notes = {{.beat = 5}, {.beat = 20}}}, stage,
                  {.settings = {.rules = {.ends_at = EndsAt::stage_end, .outro = 1}}});
  const Log log{.inputs = {press(2)}};
  Replay replay(song.settings, song.notes, log);
  const Result result = replay.run();
  CHECK(result.duel.outcome == Outcome::won);
  CHECK(result.duel.decided_at == 2);
  CHECK(result.duel.over);
  CHECK(result.unjudged() == 1);
  CHECK(replay.play().clock().beat() == Approx(10.5).epsilon(0.01));
}

TEST_CASE("a caller's own scoring hears strays and releases, with their times") {
  struct Own : Scoring {
    void listen(Bus& bus, Subscriptions& subscriptions, DuelState& state, const Rules& /*rules*/) override {
      subscriptions.add(bus.on<StrayPress>([&](const StrayPress& stray) { state.score += stray.time; }));
      subscriptions.add(
          bus.on<HoldRelease>([&](const HoldRelease& release) { state.accuracy = -release.offset; }));
    }
  };
  Duel duel{{hold(2, 4)}, {press(1), press(2), release(3.5)}};
  duel.settings.scoring = [] { return std::make_unique<Own>(); };
  const DuelState state = duel.play().duel;
  CHECK(state.score == 1);
  CHECK(state.accuracy == 0.5);
  CHECK(state.holds_dropped == 1);
  CHECK(state.player_health == 100);
}

TEST_CASE("ten blows of a tenth empty a health of one") {
  Duel duel{taps(10, 1, 1)};
  for (const TimedNote& note : duel.notes) duel.inputs.push_back(press(note.time));
  duel.settings.rules.rival_health = 1;
  duel.settings.rules.windows[0].damage = 0.1;
  CHECK(duel.play().duel.rival_health == 0);
  CHECK(duel.play().duel.outcome == Outcome::won);
}

TEST_CASE("inputs at one moment keep their order, wherever another lane's rows are") {
  const std::vector<Input> pair{release(0.1 + 0.2), press(0.3)};
  for (const std::vector<Input>& others : {std::vector<Input>(), std::vector(100, press(9, 2))}) {
    std::vector<Input> inputs = others;
    for (int i = 100; i > 0 && !others.empty(); --i) inputs.push_back(press(i, 3));
    inputs.insert(inputs.end(), pair.begin(), pair.end());
    sort_inputs(inputs);
    CHECK(inputs[0].action == Action::release);
    CHECK(inputs[1].time == 0.3);
  }
}

TEST_CASE("the library throws for what cannot be meant") {
  for (const Duel& duel :
       {Duel{{tap(1, 0)}}, Duel{{tap(1, 5)}}, Duel{{tap(2), tap(1)}}, Duel{{tap(absent)}},
        Duel{{tap(1)}, {press(1, 0)}}, Duel{{tap(1)}, {press(1, 5)}}, Duel{{tap(1)}, {press(2), press(1)}},
        Duel{{tap(1)}, {press(never)}}, under({.combo_step = 0}, {}), under({.windows = {}}, {}),
        under({.miss_after = absent}, {})})
    CHECK_THROWS_AS(duel.play(), std::invalid_argument);
  Bus bus;
  CHECK_THROWS_AS(Score(bus, {.combo_step = 0}), std::invalid_argument);
  const Input stranger = press(1, 7);
  CHECK_THROWS_AS(Conductor(bus, {}).tick(1, {&stranger, 1}), std::invalid_argument);
}
