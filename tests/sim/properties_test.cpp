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

bool same(const std::vector<Starvation>& ours, const std::vector<Starvation>& theirs) {
  return std::ranges::equal(ours, theirs, [](Starvation a, Starvation b) {
    return a.note == b.note && a.from == b.from && a.until == b.until;
  });
}

void check_skipping(const Duel& duel, const PlayOptions& options) {
  const Result slow = stepped(duel, options, ignore, ignore);
  const Result fast = duel.play(options);
  CHECK(digest(slow, duel.settings.rules) == digest(fast, duel.settings.rules));
  CHECK(slow.frames == fast.frames);
  CHECK(slow.duel.decided_at == fast.duel.decided_at);
  CHECK(same(slow.starvations, fast.starvations));
}

/// "frame:topic" for every event.
template <class... Events>
void note_events(const Play& play, BasicBus<Events...>& bus, std::string& into) {
  const auto note = [&](const auto& event) {
    into.append(std::to_string(play.frames())).append(event.topic);
  };
  (bus.template on<Events>(note), ...);
}

}  // namespace

TEST_CASE("the loop agrees with a plain reading of the model") {
  std::size_t never_shown = 0;
  for_random_duels(500, [&](const Duel& duel, const PlayOptions& options) {
    PlainModel model(duel);
    stepped(duel, options, ignore, [&](const Play&, const Frame& frame) { model.step(frame); });
    const Result ours = duel.play(options);
    CHECK(digest(ours, duel.settings.rules) == digest(model.result(), duel.settings.rules));
    CHECK(same(ours.starvations, model.starvations()));
    never_shown += ours.pool.never_shown;
  });
  CHECK(never_shown > 100);
}

TEST_CASE("skipping quiet frames equals stepping them") { for_random_duels(1000, check_skipping); }

TEST_CASE("under every mechanism in the table, skipping fires each event on the frame that stepping does") {
  std::uint64_t seed = 0;
  for_random_duels(3000, [&](const Duel& plain, const PlayOptions& options) {
    const Duel duel = with_random_mechanisms(plain, seed++);
    check_skipping(duel, options);
    const Log log{.frames = duel.frames, .inputs = duel.inputs};
    std::array<std::string, 2> events;
    Replay slow(duel.settings, duel.notes, log, options);
    Replay fast(duel.settings, duel.notes, log, options);
    note_events(slow.play(), slow.play().bus(), events[0]);
    note_events(fast.play(), fast.play().bus(), events[1]);
    slow.run(ignore);
    fast.run();
    CHECK(events[0] == events[1]);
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
