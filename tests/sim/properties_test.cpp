#include <doctest/doctest.h>

#include "sim/plain_model.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

/// Calls `check(duel, options)` for seeded duels on all three sources of frames.
void for_random_duels(std::uint64_t count, auto&& check) {
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    CAPTURE(seed);
    const Duel duel = random_duel(seed, true);
    check(duel, duel.frames.empty() && seed % 2 == 0 ? PlayOptions{.fps = 30} : PlayOptions{});
  }
}

/// Steps a duel, with `watch(play)` before the first frame and `each(play, frame)` after every one.
Result stepped(const Duel& duel, const PlayOptions& options, auto&& watch, auto&& each) {
  const Log log{.frames = duel.frames, .inputs = duel.inputs};
  Replay replay(duel.settings, duel.notes, log, options);
  watch(replay.play());
  return replay.run([&](const Frame& frame) { each(replay.play(), frame); });
}

const auto ignore = [](auto&&...) {};

}  // namespace

TEST_CASE("the loop agrees with a plain reading of the model") {
  std::size_t never_shown = 0;
  for_random_duels(500, [&](const Duel& duel, const PlayOptions& options) {
    PlainModel model(duel);
    stepped(duel, options, ignore,
            [&](const Play& play, const Frame& frame) { model.step(frame.now, play.song_time()); });
    const Result ours = duel.play(options);
    Result plain = model.result();
    plain.duel = ours.duel;
    plain.snaps = ours.snaps;
    CHECK(digest(ours, duel.settings.rules) == digest(plain, duel.settings.rules));
    never_shown += ours.pool.never_shown;
  });
  CHECK(never_shown > 100);
}

TEST_CASE("stepping frame by frame equals running to the end") {
  for_random_duels(1000, [](const Duel& duel, const PlayOptions& options) {
    const Result slow = stepped(duel, options, ignore, ignore);
    const Result fast = duel.play(options);
    CHECK(digest(slow, duel.settings.rules) == digest(fast, duel.settings.rules));
    CHECK(slow.frames == fast.frames);
    CHECK(std::equal(slow.starvations.begin(), slow.starvations.end(), fast.starvations.begin(),
                     fast.starvations.end(), [](Starvation a, Starvation b) {
                       return a.note == b.note && a.from == b.from && a.until == b.until;
                     }));
  });
}

TEST_CASE("every note is judged once") {
  for_random_duels(500, [](const Duel& duel, const PlayOptions& options) {
    std::vector<int> times(duel.notes.size());
    const auto count = [&](const auto& event) { ++times[event.id]; };
    const auto watch = [&](Play& play) {
      play.bus().on<NoteHit>(count);
      play.bus().on<HoldBegin>(count);
      play.bus().on<NoteMiss>(count);
    };
    const Result result = stepped(duel, options, watch, ignore);
    for (std::size_t id = 0; id < times.size(); ++id)
      REQUIRE(times[id] == (duel.frames.empty() || result.judgements[id].judged() ? 1 : 0));
  });
}

TEST_CASE("bodies are conserved: a pool has out as many as are wanted, up to its slots, and gets all back") {
  for_random_duels(200, [](const Duel& duel, const PlayOptions& options) {
    const Result result = stepped(duel, options, ignore, [&](const Play& play, const Frame&) {
      const HighwayReport report = play.highway().report();
      PerPool<int> out;
      for (const ShownNote& note : play.highway().shown(play.song_time())) ++out.at(note.lane, note.hold);
      bool conserved = true;
      for (const Lane lane : lanes) {
        for (const bool hold : {false, true})
          conserved &=
              out.at(lane, hold) == std::min(report.wanted.at(lane, hold), duel.settings.highway.slots(hold));
      }
      REQUIRE(conserved);
    });
    if (duel.frames.empty()) CHECK(result.pool.in_flight == 0);
  });
}

TEST_CASE("no highway setting changes a judgement") {
  for_random_duels(500, [](const Duel& duel, const PlayOptions& options) {
    Duel other = duel;
    other.settings.highway = random_duel(duel.notes.size() + duel.inputs.size(), true).settings.highway;
    Result changed = other.play(options);
    const Result original = duel.play(options);
    changed.pool = original.pool;
    CHECK(digest(changed, duel.settings.rules) == digest(original, duel.settings.rules));
  });
}
