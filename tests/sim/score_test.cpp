#include <doctest/doctest.h>

#include "sengoku/players/player.hpp"
#include "support/duel.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

namespace {

DuelState flawless(int count) {
  const std::vector<TimedNote> notes = taps(count, 2, 0.5);
  return Duel{notes, perform(notes)}.play().duel;
}

}  // namespace

TEST_CASE("the multiplier steps with the combo before the hit, and stops at its cap") {
  CHECK(flawless(25).score == 25'000);
  CHECK(flawless(26).score == 27'000);
  CHECK(flawless(110).score == 25 * (1000 + 2000 + 3000) + 35 * 4000);
}

TEST_CASE("a hit costs the rival its window's damage, and a completed hold adds holdScore") {
  const DuelState duel = Duel{{tap(2), hold(3, 4)}, {press(2.06), press(3.1)}}.play().duel;
  CHECK(duel.score == 600 + 300 + 500);
  CHECK(duel.rival_health == 597);
}

TEST_CASE("a MISS or a dropped hold zeroes the combo and costs missDamage") {
  const DuelState duel =
      Duel{{tap(1), tap(2), hold(3, 4), tap(5)}, {press(1), press(3), release(3.5), press(5)}}.play().duel;
  CHECK(duel.max_combo == 1);
  CHECK(duel.player_health == 92);
}

TEST_CASE("health stops at 0, the first to reach it decides the duel, and judging goes on") {
  CHECK(flawless(199).outcome == Outcome::undecided);
  CHECK(flawless(200).outcome == Outcome::won);
  const std::vector<TimedNote> notes = taps(250, 2, 0.5);
  const DuelState late_start = Duel{notes, perform(std::span(notes).subspan(30))}.play().duel;
  CHECK(late_start.outcome == Outcome::lost);
  CHECK(late_start.player_health == 0);
  CHECK(late_start.rival_health == 0);
  CHECK(late_start.max_combo == 220);
}

TEST_CASE("accuracy is the mean over judged notes, with a MISS as 0 and a hold once by its head") {
  const Duel duel{{hold(1, 2), tap(3), tap(4), tap(9)},
                  {press(1), release(1.2), press(3.05)},
                  frames_at({0, 1, 1.2, 3.05, 5})};
  CHECK(*duel.play().duel.accuracy == Approx(1.7 / 3));
}

TEST_CASE("the mean offset and its deviation are over hits, and over n") {
  const Tally offsets = Duel{taps(3, 2, 1), {press(2.01), press(3.03)}}.play().duel.offsets;
  CHECK(to_ms(*offsets.mean()) == Approx(20));
  CHECK(to_ms(*offsets.deviation()) == Approx(10));
}

TEST_CASE("with nothing to average, there is no accuracy and no mean") {
  CHECK(!Duel{}.play().duel.accuracy);
  CHECK(!Duel{{tap(2)}}.play().duel.mean_offset());
}

TEST_CASE("the score needs only a bus, can be read on any frame, and resets") {
  Bus bus;
  Score score(bus, {});
  bus.emit(NoteHit{{.window = 1, .offset = 0.05}});
  CHECK(score.state().combo == 1);
  CHECK(score.accuracy() == 0.7);
  CHECK(score.state().mean_offset() == 0.05);
  score.reset();
  CHECK(score.state().score == 0);
  CHECK(score.state().rival_health == 600);
}
