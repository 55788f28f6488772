#include "sengoku/players/simulator.hpp"

#include <doctest/doctest.h>

#include <bit>

#include "sengoku/players/random.hpp"
#include "support/duel.hpp"
#include "support/generate.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

const Machine rough_machine{
    .fps = 47.5, .jitter = 0.003, .latency = 0.02, .hitches = {10, 0.1}, .stalls = {4, 0.12}};

double share_within(Seconds reach, Seconds spread) { return std::erf(reach / spread / std::sqrt(2.0)); }

}  // namespace

TEST_CASE("the normal quantile inverts the normal curve, tails included") {
  for (const double z : {-6.0, -2.5, -1.0, 0.0, 0.3, 1.97, 4.0})
    CHECK(std::abs(normal_quantile(std::erfc(-z / std::sqrt(2.0)) / 2) - z) < 1e-7);
}

TEST_CASE("at 1,000 fps, accuracy is what the normal curve gives for the windows") {
  const std::vector<TimedNote> notes = taps(300, 2, 0.7013);
  for (const Seconds spread : {0.02, 0.04, 0.08}) {
    const Simulator simulator({}, notes, {.spread = spread}, {.fps = 1000}, 1);
    Tally accuracy;
    for (int play = 0; play < 300; ++play) accuracy.add(*simulator.play(play).duel.accuracy);
    const double theory = 0.3 * share_within(0.045, spread) + 0.3 * share_within(0.09, spread) +
                          0.4 * share_within(0.14, spread);
    CHECK(std::abs(*accuracy.mean() - theory) < 0.003);
  }
}

TEST_CASE("a player's traits show in the result") {
  std::vector<TimedNote> notes = taps(4000, 2, 3);
  for (TimedNote& note : notes) note = hold(note.time, note.time + 1.4);
  const DuelState duel =
      Simulator({}, notes, {.bias = 0.03, .skips = 0.1, .let_go = 0.5}, {.fps = 144}, 1).play(0).duel;
  CHECK(std::abs(to_ms(*duel.mean_offset()) - 30) < 3);
  CHECK(duel.misses == doctest::Approx(400).epsilon(0.15));
  CHECK(duel.holds_dropped == doctest::Approx(3600 * 0.5 * 0.88).epsilon(0.07));
}

TEST_CASE("a machine's hitches leave gaps in its frames, and its stalls make the clock snap") {
  const Song song = song_of(1000);
  Log log;
  const Result result = Simulator({}, song.notes, {}, rough_machine, 1).play(0, &log);
  int gaps = 0;
  for (std::size_t i = 1; i < log.frames.size(); ++i) {
    REQUIRE(log.frames[i].now >= log.frames[i - 1].now);
    gaps += log.frames[i].now - log.frames[i - 1].now > 0.08 ? 1 : 0;
  }
  CHECK(gaps == doctest::Approx(32).epsilon(0.4));
  CHECK(static_cast<double>(result.snaps) == doctest::Approx(13).epsilon(0.4));
  CHECK(*result.duel.accuracy > 0.85);
}

TEST_CASE("a play on the shared clock, on its own clock and replayed from its log are one play") {
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    CAPTURE(seed);
    const Duel duel = random_duel(seed, true);
    const Machine machine = seed % 4 == 0 ? rough_machine : Machine{.fps = 10 + static_cast<double>(seed)};
    const Simulator simulator(duel.settings, duel.notes, presets[seed % presets.size()], machine, seed);
    Log log;
    const Result recorded = simulator.play(3, &log);
    const Rules& rules = duel.settings.rules;
    CHECK(digest(simulator.play(3), rules) == digest(recorded, rules));
    CHECK(digest(replay(duel.settings, duel.notes, log), rules) == digest(recorded, rules));
    CHECK(simulator.play(3).frames == recorded.frames);
  }
}

TEST_CASE("trusting the pool changes nothing else about a play") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    CAPTURE(seed);
    const Duel duel = random_duel(seed, true);
    Simulator simulator(duel.settings, duel.notes, novice_player, {}, seed);
    const Result watched = simulator.play(0);
    simulator.trust_the_pool();
    Result trusted = simulator.play(0);
    trusted.pool = watched.pool;
    trusted.starvations = watched.starvations;
    trusted.frames = watched.frames;
    CHECK(digest(trusted, duel.settings.rules) == digest(watched, duel.settings.rules));
    CHECK(trusted.duel.decided_at == watched.duel.decided_at);
  }
}

// The same with g++ and clang++, debug and release, with FMA enabled, and on aarch64: see
// docs/architecture.md.
TEST_CASE("seeded plays give the same bits on every platform") {
  std::uint64_t hash = 0;
  const auto add = [&](double value) { hash = Random(hash, std::bit_cast<std::uint64_t>(value)).bits(); };
  const Song song = song_of(400);
  for (const Player& player : {Player(), plain_expert, plain_decent, plain_novice}) {
    for (const Machine& machine : {Machine{.fps = 1 / 0.0217}, Machine{.fps = 144}, rough_machine}) {
      const Simulator simulator({.highway = {.tap_slots = 4}}, song.notes, player, machine, 2027);
      for (int play = 0; play < 25; ++play) {
        const Result result = simulator.play(play);
        for (const Judgement& judgement : result.judgements) add(judgement.offset + judgement.window);
        for (const double figure :
             {result.duel.score, *result.duel.accuracy, *result.duel.offsets.deviation()})
          add(figure);
        add(static_cast<double>(result.snaps + result.pool.starved_notes));
      }
    }
  }
  CHECK(hash == 7193439498338543006U);
}
