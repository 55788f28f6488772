#include "sengoku/players/player.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "sengoku/players/simulator.hpp"
#include "sengoku/players/summary.hpp"
#include "support/duel.hpp"
#include "support/generate.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// Through the four lanes in turn, from 2 s.
std::vector<TimedNote> stream(std::size_t count, double a_second) {
  std::vector<TimedNote> notes(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Seconds time = 2 + static_cast<double>(i) / a_second;
    notes[i] = {.time = time, .end = time, .lane = static_cast<Lane>(1 + i % lane_count)};
  }
  return notes;
}

Seconds spread_on(std::span<const TimedNote> notes, const Player& player) {
  return *Simulator({}, notes, player, {.fps = 1000}, 1).play(0).duel.offsets.deviation();
}

/// A part of 100 notes, in plays that each reach this accuracy, give or take `swing`.
PartTally part_at(double accuracy, std::size_t plays, double swing = 0) {
  PartTally tally;
  for (std::size_t play = 0; play < plays; ++play)
    tally.add({.judged = 100, .accuracy_sum = 100 * (accuracy + (play % 2 == 0 ? swing : -swing))});
  return tally;
}

using Places = std::vector<std::size_t>;

}  // namespace

TEST_CASE("a note's density is over the two seconds that end with it") {
  const std::vector<double> density = densities(stream(20, 4));
  CHECK(density.front() == 0.5);
  CHECK(density[3] == 2);
  CHECK(density.back() == 4);
}

TEST_CASE("four times the pace doubles the spread, and a plain player's stays as it is") {
  const Player paced{.spread = 0.008, .pace = 2};
  CHECK(to_ms(spread_on(stream(8000, 2), paced)) == doctest::Approx(8).epsilon(0.05));
  CHECK(to_ms(spread_on(stream(8000, 8), paced)) == doctest::Approx(16).epsilon(0.05));
  CHECK(to_ms(spread_on(stream(8000, 8), {.spread = 0.008})) == doctest::Approx(8).epsilon(0.05));
}

TEST_CASE("twice the pace skips four times as many notes") {
  const auto skipped = [](double a_second) {
    return 20'000 - perform(stream(20'000, a_second), {.skips = 0.1, .pace = 4}, Random(1)).size();
  };
  CHECK(skipped(4) == doctest::Approx(2000).epsilon(0.08));
  CHECK(skipped(8) == doctest::Approx(8000).epsilon(0.04));
}

TEST_CASE("inputs are in time order, however wild the player") {
  const Song song = song_of(2000);
  for (const Seconds spread : {0.03, 2.0}) {
    const std::vector<Input> inputs = perform(song.notes, {.spread = spread, .let_go = 1}, Random(1));
    CHECK(inputs.size() == 2000 + std::ranges::count(song.notes, true, &TimedNote::hold));
    CHECK(std::ranges::is_sorted(inputs, {}, &Input::time));
  }
}

TEST_CASE("a player lets go of holds where the game grades releases") {
  const Song song = song_of(400);
  const auto holds = static_cast<std::size_t>(std::ranges::count(song.notes, true, &TimedNote::hold));
  Settings settings;
  settings.rules.release = Release::graded;
  for (const Seconds spread : {0.0, 0.015}) {
    const DuelState duel = Simulator(settings, song.notes, {.spread = spread}, {}, 1).play(0).duel;
    CHECK(duel.misses == 0);
    CHECK(duel.holds_completed == holds);
  }
  CHECK(perform(song.notes).size() == song.notes.size());
}

TEST_CASE("a part is the hardest only by more than chance") {
  CHECK(hardest_parts(std::vector{part_at(0.95, 1000), part_at(0.94, 1000)}) == Places{1});
  CHECK(hardest_parts(std::vector{part_at(0.95, 2), part_at(0.94, 2)}).empty());
  CHECK(hardest_parts(std::vector{part_at(0.8, 1000, 0.2), part_at(0.79, 1000, 0.2)}).empty());
  CHECK(hardest_parts(std::vector{part_at(0.5, 1000)}).empty());
}

TEST_CASE("parts that are as hard as each other are named together, and those never reached are not") {
  const std::vector parts{part_at(0.9001, 1000), part_at(0.99, 1000), part_at(0.9, 1000), PartTally()};
  CHECK(hardest_parts(parts) == Places{0, 2});
}
