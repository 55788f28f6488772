#include <doctest/doctest.h>

#include "support/duel.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

Duel with_pick(Pick pick, Duel duel) {
  duel.settings.rules.pick = pick;
  return duel;
}

HoldResult hold_of(const Duel& duel) { return duel.play().judgements[0].hold; }

}  // namespace

TEST_CASE("a press gets the narrowest window that holds it, edges included, however late in the song") {
  for (const Seconds time : {2.0, 171.3043478, 80'000.1}) {
    for (const auto& [offset, verdict] : std::vector<std::pair<Seconds, std::string>>{{0.045, "KIWAMI"},
                                                                                      {0.045001, "SHIN"},
                                                                                      {0.09, "SHIN"},
                                                                                      {0.090001, "KA"},
                                                                                      {0.14, "KA"},
                                                                                      {0.140001, "MISS"}}) {
      for (const double sign : {-1, 1}) {
        CHECK(Duel{{tap(time)},
                   {press(time + sign * offset)},
                   frames_at({time - 1, time + sign * offset, time + 1})}
                  .verdicts() == verdict);
      }
    }
  }
}

TEST_CASE("the offset is positive for a late press") {
  CHECK(Duel{{tap(2)}, {press(2.03)}}.play().judgements[0].offset == doctest::Approx(0.03));
}

TEST_CASE("a note is a MISS once it is more than missAfter late") {
  CHECK(Duel{{tap(2)}, {}, frames_at({0, 2.15})}.verdicts() == "-");
  CHECK(Duel{{tap(2)}, {}, frames_at({0, 2.150001})}.verdicts() == "MISS");
}

TEST_CASE("misses come before inputs within a frame") {
  Duel duel{{tap(2)}, {press(2.12)}, frames_at({0, 2.12})};
  duel.settings.rules.miss_after = 0.1;
  CHECK(duel.verdicts() == "MISS");
}

TEST_CASE("an input is judged at the song time of the frame that sees it") {
  CHECK(Duel{{tap(2)}, {press(2)}, frames_at({0, 1.99, 2.06})}.verdicts() == "SHIN");
}

TEST_CASE("calibration is subtracted for judging") {
  Duel duel{{tap(2)}, {press(2.2)}};
  duel.settings.rules.calibration = 0.2;
  CHECK(duel.verdicts() == "KIWAMI");
}

TEST_CASE("a log's calibration wins over the game's, and an option's over both") {
  const Settings settings = calibrated({}, 0.01);
  CHECK(calibration_of(settings, {}, {}) == 0.01);
  CHECK(calibration_of(settings, {.calibration = 0}, {}) == 0);
  CHECK(calibration_of(settings, {.calibration = 0}, {.calibration_ms = 30}) == 0.03);
}

TEST_CASE("a judgement is never undone by a snap backwards") {
  CHECK(Duel{{tap(2)}, {press(2.22)}, {{0, 0}, {2.2, 2.2}, {2.22, 2}}}.verdicts() == "MISS");
}

TEST_CASE("a second press of one lane in one frame is lost, and does nothing") {
  const Result result =
      Duel{{hold(2, 3), tap(2, 2)}, {press(1.99), press(1.995), press(1.995, 2)}, frames_at({0, 2, 4})}
          .play();
  CHECK(result.lost_presses == 1);
  CHECK(result.stray_presses == 0);
  CHECK(result.duel.holds_completed == 1);
  CHECK(result.duel.hits[0] == 2);
}

TEST_CASE("inputs go by time, and in file order where times are the same") {
  std::vector<Input> inputs{release(3 + 1e-10), press(3), press(2, 2)};
  sort_inputs(inputs);
  CHECK(inputs[0].lane == 2);
  CHECK(inputs[1].action == Action::release);
  std::vector<Input> backwards(500);
  for (int i = 0; i < 500; ++i) backwards[i] = press(250 - (i >> 1), i % 2 + 1);
  sort_inputs(backwards);
  CHECK(std::is_sorted(backwards.begin(), backwards.end(), [](Input a, Input b) {
    return std::pair(a.time, a.lane) < std::pair(b.time, b.lane);
  }));
}

TEST_CASE("a press that takes nothing is stray, with no penalty") {
  const Result result = Duel{{tap(2), tap(4)}, {press(2), press(3), press(4)}}.play();
  CHECK(result.stray_presses == 1);
  CHECK(result.duel.max_combo == 2);
  CHECK(result.duel.player_health == 100);
}

// notes  ---o--o---
// press        v
TEST_CASE("after a skipped note, earliest steals the press and nearest does not") {
  const Duel duel{{tap(2), tap(2.1)}, {press(2.1)}};
  CHECK(duel.verdicts() == "KA MISS");
  CHECK(with_pick(Pick::nearest, duel).verdicts() == "MISS KIWAMI");
}

TEST_CASE("nearest takes the earlier on a tie") {
  CHECK(with_pick(Pick::nearest, {{tap(2), tap(2.1)}, {press(2.05)}}).verdicts() == "SHIN MISS");
}

// notes  ----o--o---
// press    vv   v
TEST_CASE("locked takes nothing before the time of the note's predecessor") {
  const Duel duel{{tap(2), tap(2.1)}, {press(1.97), press(1.99), press(2.1)}};
  CHECK(duel.verdicts() == "KIWAMI KA");
  CHECK(with_pick(Pick::locked, duel).verdicts() == "KIWAMI KIWAMI");
}

// note   ----[========]----
// input      v      ^
TEST_CASE("a hold let go within the grace is completed, and sooner is dropped") {
  CHECK(hold_of({{hold(2, 3)}, {press(2), release(2.86)}}) == HoldResult::completed);
  CHECK(hold_of({{hold(2, 3)}, {press(2), release(2.859)}}) == HoldResult::dropped);
}

TEST_CASE("a hold that is still held at its end is completed, so presses alone are a valid log") {
  CHECK(hold_of({{hold(2, 3)}, {press(2)}}) == HoldResult::completed);
  CHECK(hold_of({{hold(2, 2.05)}, {press(2.1)}}) == HoldResult::completed);
}

TEST_CASE("another press ends the hold that its lane is holding, and no other lane's") {
  CHECK(hold_of({{hold(2, 3)}, {press(2), press(2.5)}}) == HoldResult::dropped);
  CHECK(hold_of({{hold(2, 3)}, {press(2), press(2.5, 2), release(2.6, 2)}}) == HoldResult::completed);
}

TEST_CASE("a hold that is missed, or still held when the recording stops, is neither completed nor dropped") {
  CHECK(hold_of({{hold(2, 3)}}) == HoldResult::none);
  CHECK(hold_of({{hold(2, 3)}, {press(2)}, frames_at({0, 2, 2.5})}) == HoldResult::none);
}

TEST_CASE("a frame's events come as the duel's beginning, spawns, misses, inputs, then holds in lane order") {
  const std::vector<TimedNote> notes{hold(1, 1.5, 1), hold(1, 1.5, 2), tap(1.2, 3), tap(2, 4)};
  Bus bus;
  std::string heard;
  const auto hear = [&](const auto& event) {
    heard += std::string(event.topic) + std::to_string(event.lane) + " ";
  };
  bus.on<DuelBegin>([&](const DuelBegin&) { heard += "begin "; });
  bus.on<NoteSpawn>([&](const NoteSpawn&) { heard += "+ "; });
  bus.on<NoteHit>(hear);
  bus.on<NoteMiss>(hear);
  bus.on<HoldBegin>(hear);
  bus.on<HoldEnd>(hear);
  Conductor conductor(bus, {});
  conductor.begin(notes);
  conductor.tick(1, std::array{press(1, 2), press(1, 1)});
  conductor.tick(2, std::array{press(2, 4)});
  CHECK(heard == "begin + + + + hold.begin2 hold.begin1 note.miss3 note.hit4 hold.end1 hold.end2 ");
  conductor.begin(notes);
  CHECK(!conductor.judgements()[0].judged());
}
