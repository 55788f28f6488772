#include <doctest/doctest.h>

#include <cstdlib>

#include "sengoku/players/player.hpp"
#include "support/duel.hpp"
#include "support/generate.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

namespace {

std::size_t allocations = 0;

std::vector<Seconds> first_times(auto frames, std::size_t count) {
  std::vector<Seconds> times(count);
  for (Seconds& time : times) time = std::round(frames.next().now * 1e6) / 1e6;
  return times;
}

double flawless_offset_ms(const Song& song, double fps) {
  return to_ms(*Duel{song.notes, perform(song.notes)}.play({.fps = fps}).duel.mean_offset());
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  return std::malloc(size);
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t& /*unused*/) noexcept {
  return operator new(size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

TEST_CASE("a recorded play stops with its last frame, and the notes left are unjudged") {
  const Duel duel{{tap(1), tap(5)}, {}, frames_at({0, 2})};
  CHECK(duel.verdicts() == "MISS -");
  CHECK(duel.play().unjudged() == 1);
}

TEST_CASE("stamped frames fall on every input and every multiple of the game's frame") {
  const std::vector<Input> inputs{press(0.01), press(0.01, 2), press(0.0434)};
  CHECK(first_times(StampedFrames({}, inputs), 5) == std::vector{0.0, 0.01, 0.0217, 0.0434, 0.0651});
}

TEST_CASE("made-up frames start at the last multiple not after a negative first input") {
  const std::vector<Input> inputs{press(-0.03)};
  CHECK(first_times(StampedFrames({}, inputs), 3) == std::vector{-0.0434, -0.03, -0.0217});
  CHECK(first_times(SimulatedFrames({}, 50, inputs), 2) == std::vector{-0.04, -0.02});
}

TEST_CASE("simulated audio is the wall time, rounded down to a quantum") {
  SimulatedFrames frames({}, 50);
  frames.next();
  CHECK(frames.next().audio == 0.0116);
  CHECK(frames.next().audio == 3 * 0.0116);
}

TEST_CASE("latency is added to each simulated input") {
  const Duel duel{{tap(2)}, {press(2)}};
  CHECK(to_ms(*duel.play({.fps = 1000, .latency_ms = 60}).duel.mean_offset()) == Approx(60).epsilon(0.02));
}

TEST_CASE("made-up frames run until every input is seen, and the backstop does not end the play") {
  CHECK(Duel{{tap(1)}, {press(20)}}.play().stray_presses == 1);
  CHECK(Duel{{tap(1)}, {press(3)}, {}, calibrated({}, 2)}.verdicts() == "KIWAMI");
}

TEST_CASE("a play ends even if its bus is cleared") {
  const std::vector<TimedNote> notes{tap(2)};
  Play play({}, notes, {});
  play.step({.now = 0, .audio = 0});
  play.bus().clear();
  run_to_end(play, RecordedFrames(frames_at({2.2, 2.6})));
  CHECK(play.finished());
}

TEST_CASE("a caller can step a play with a song time of its own") {
  const std::vector<TimedNote> notes{tap(2)};
  const std::vector<Input> inputs{press(500)};
  Play play({}, notes, inputs);
  play.step_at(499, 1);
  CHECK(play.highway().report().in_flight == 1);
  play.step_at(500, 2.05);
  CHECK(play.score().state().score == 600);
  CHECK(play.finished());
}

TEST_CASE("the clock trails the audio by half the shorter of a quantum and a frame") {
  for (const auto& [fps, lag_ms] : {std::pair(1 / 0.0217, 5.8), {60.0, 5.8}, {144.0, 500.0 / 144}}) {
    Clock clock;
    SimulatedFrames frames({}, fps);
    Tally lag;
    for (int count = 0; count < 20'000; ++count) {
      const Frame frame = frames.next();
      clock.tick(frame.now, frame.audio);
      lag.add(to_ms(frame.now - clock.song_time()));
    }
    CHECK(std::abs(*lag.mean() - lag_ms) < 0.3);
  }
}

TEST_CASE("a flawless player is 5.05 ms late on the game's frame, 2.5 ms at 60 fps and on time at 144") {
  for (std::uint64_t seed = 1; seed <= 5; ++seed) {
    const Song song = song_of(4000, seed);
    CHECK(std::abs(flawless_offset_ms(song, PlayOptions::game_fps) - 5.05) < 0.3);
    CHECK(std::abs(flawless_offset_ms(song, 60) - 2.5) < 0.3);
    CHECK(std::abs(flawless_offset_ms(song, 144)) < 0.3);
  }
}

TEST_CASE("at a tempo in step with the frames, sampling adds nothing and only the clock's lag is left") {
  Song song;
  song.notes = taps(400, 2, 0.4);
  CHECK(std::abs(flawless_offset_ms(song, 60) + 5.8) < 0.3);
}

TEST_CASE("no frame after the first allocates, even while the pool starves") {
  const Song song = song_of(1000);
  const Log log = recorded_log(song, presets[3], {}, 1);
  Play play({.highway = {.tap_slots = 1, .miss_linger = 0.3}}, song.notes, log.inputs);
  play.step(log.frames[0]);
  const std::size_t before = allocations;
  for (const Frame& frame : std::span(log.frames).subspan(1)) play.step(frame);
  const std::size_t after = allocations;
  CHECK(before > 0);
  CHECK(after == before);
  CHECK(play.highway().report().never_shown > 0);
}
