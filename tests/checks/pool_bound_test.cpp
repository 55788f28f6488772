#include "sengoku/checks/pool_bound.hpp"

#include <doctest/doctest.h>

#include "sengoku/players/random.hpp"
#include "support/duel.hpp"

using namespace sengoku;
using namespace sengoku::testing;

TEST_CASE("11 taps of one lane within 1.85 s can starve its pool") {
  CHECK(pool_bound(taps(11, 2, 0.185), {}).demand.taps[0] == 11);
  CHECK(pool_bound(taps(11, 2, 0.18501), {}).demand.taps[0] == 10);
}

TEST_CASE("a hold's span stops short of its end, moved by the calibration") {
  CHECK(pool_bound(std::array{hold(2, 4), hold(5.7, 6)}, {}).demand.holds[0] == 1);
  CHECK(pool_bound(std::array{hold(2, 4), hold(5.699, 6)}, {}).demand.holds[0] == 2);
}

TEST_CASE("the bound takes the larger calibration, and the backstop cuts it") {
  CHECK(pool_bound(taps(100, 2, 0.1), calibrated({}, 0.25)).demand.taps[0] == 21);
  CHECK(pool_bound(taps(100, 2, 0.1), calibrated({}, 5)).demand.taps[0] == 22);
}

TEST_CASE("no play calibrated within the limit exceeds the bound") {
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    const Duel duel = random_duel(seed, true);
    const PoolBound bound = pool_bound(duel.notes, duel.settings);
    const double most_ms = to_ms(most_calibrated(duel.settings).rules.calibration);
    const PerPool<int> demand =
        duel.play({.calibration_ms = most_ms - static_cast<double>(seed % 3) * 200 * Random(seed).uniform()})
            .pool.demand;
    for (const Lane lane : lanes) {
      for (const bool hold : {false, true}) REQUIRE(demand.at(lane, hold) <= bound.demand.at(lane, hold));
    }
  }
}

TEST_CASE("the witness reaches the bound in every pool") {
  std::size_t presses = 0;
  for (std::uint64_t seed = 0; seed < 2000; ++seed) {
    CAPTURE(seed);
    const Duel duel = random_duel(seed, false);
    const PoolBound bound = pool_bound(duel.notes, duel.settings);
    const Log log = witness(duel.notes, duel.settings, bound);
    const Result result = replay(duel.settings, duel.notes, log);
    REQUIRE(result.pool.demand.taps == bound.demand.taps);
    REQUIRE(result.pool.demand.holds == bound.demand.holds);
    REQUIRE(result.unjudged() == 0);
    presses += log.inputs.size();
  }
  CHECK(presses > 100);
}

TEST_CASE("under every mechanism, no play wants more bodies than the bound") {
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    CAPTURE(seed);
    Duel duel = with_random_mechanisms(random_duel(seed, false), seed);
    std::erase_if(duel.inputs, [](const Input& input) { return !input.has_lane(); });
    const PerPool<int> bound = pool_bound(duel.notes, duel.settings).demand;
    const PerPool<int> played = duel.play().pool.demand;
    for (const Lane lane : lanes) {
      CHECK(played.at(lane, false) <= bound.at(lane, false));
      CHECK(played.at(lane, true) <= bound.at(lane, true));
    }
  }
}

TEST_CASE("a witness counts in, adds its calibration if the game does, and lives to see the pool starve") {
  std::vector<TimedNote> notes = taps(60, 1, 0.5);
  for (const TimedNote& note : taps(11, 40, 0.18)) notes.push_back(note);
  const Settings settings{
      .clock = {.count_in_beats = 4, .before_audio = BeforeAudio::runs, .first_sample = FirstSample::nudges},
      .rules = {.calibration_sign = CalibrationSign::added, .knock_out = KnockOut::player}};
  const Log log = witness(notes, settings, pool_bound(notes, settings));
  CHECK(log.frames.front().now == -2);
  CHECK(log.calibration == -0.1);
  const Result result = replay(settings, notes, log);
  CHECK(result.pool.ever_starved());
  CHECK(!result.duel.over);
}
