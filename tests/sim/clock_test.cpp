#include "sengoku/sim/clock.hpp"

#include <doctest/doctest.h>

#include "sengoku/players/random.hpp"

using namespace sengoku;
using doctest::Approx;

namespace {

/// Running, at song time 10 and wall time 100.
Clock started() {
  Clock clock({}, {.bpm = 120, .offset = 0.1});
  clock.tick(100, 10);
  return clock;
}

}  // namespace

TEST_CASE("song time is 0 until the first audio, which sets it") {
  Clock clock;
  clock.tick(5);
  clock.tick(6);
  CHECK(clock.song_time() == 0);
  clock.tick(7, 0.25);
  CHECK(clock.song_time() == 0.25);
  CHECK(clock.snaps() == 0);
}

TEST_CASE("the clock runs free over absent audio, and over a sample that it has seen") {
  Clock clock = started();
  clock.tick(100.5);
  clock.tick(101, 10);
  CHECK(clock.song_time() == 11);
}

TEST_CASE("a fresh sample nudges the clock by 18% of its error, up to 80 ms") {
  Clock clock = started();
  clock.tick(101, 11.08);
  CHECK(clock.song_time() == Approx(11 + 0.18 * 0.08).epsilon(1e-12));
  CHECK(clock.snaps() == 0);
}

TEST_CASE("beyond 80 ms either way the clock snaps, so song time can go backwards") {
  Clock clock = started();
  clock.tick(101, 11.081);
  CHECK(clock.song_time() == 11.081);
  clock.tick(101.02, 9);
  CHECK(clock.song_time() == 9);
  CHECK(clock.snaps() == 2);
}

TEST_CASE("the clock converges at the documented rate") {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    Clock clock = started();
    const Seconds error = (2 * random.uniform() - 1) * 0.08;
    Seconds elapsed = 0;
    for (int frame = 1; frame <= 30; ++frame) {
      elapsed += 0.001 + 0.04 * random.uniform();
      clock.tick(100 + elapsed, 10 + elapsed + error);
      REQUIRE(std::abs(10 + elapsed + error - clock.song_time() - error * std::pow(0.82, frame)) < 1e-12);
    }
  }
}

TEST_CASE("the beat and its phase follow the stage's grid") {
  const Clock clock = started();
  CHECK(clock.beat() == Approx(19.8));
  CHECK(clock.beat_phase() == Approx(0.8));
  CHECK(clock.beat_to_time(4) == 2.1);
  CHECK(Clock({}, {.bpm = 120, .offset = 0.1}).beat_phase() == Approx(0.8));
}
