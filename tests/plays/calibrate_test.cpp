#include "sengoku/plays/calibrate.hpp"

#include "sengoku/players/player.hpp"
#include "support/duel.hpp"
#include "support/generate.hpp"
#include "support/refusal.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

double suggested_ms(const Log& log, const std::vector<TimedNote>& notes) {
  return to_ms(estimate_calibration(log, notes, {}).calibration);
}

}  // namespace

TEST_CASE("planted biases from -100 to +200 ms are recovered, whatever the log was played with") {
  const Song song = song_of(1500);
  for (int bias = -100; bias <= 200; bias += 25) {
    Log log = stamped_log(song, {.spread = 0.02, .bias = from_ms(bias), .skips = 0.1}, bias + 100);
    log.calibration = bias % 2 == 0 ? 0 : 0.07;
    CHECK(std::abs(suggested_ms(log, song.notes) - bias) < 2);
  }
}

TEST_CASE("a player who is a whole gap late on a regular chart is still found") {
  const std::vector<TimedNote> notes = taps(400, 2, 0.2);
  CHECK(std::abs(suggested_ms({.inputs = perform(notes, {.spread = 0.012, .bias = 0.2}, Random(1))}, notes) -
                 200) < 2);
}

TEST_CASE("skipped notes in a fast run do not pull the answer") {
  const std::vector<TimedNote> notes = taps(800, 2, 0.107);
  for (const Seconds spread : {0.0, 0.025}) {
    const Log log{.inputs = perform(notes, {.spread = spread, .skips = 0.05}, Random(3))};
    const LogEstimate estimate = estimate_calibration(log, notes, {});
    CHECK(std::abs(to_ms(estimate.calibration)) < 2);
    CHECK(estimate.left_over > 0.02);
    check_contains(combine({estimate}).warnings.at(0), "because its chart is so regular");
  }
}

TEST_CASE("stray presses do not pull the answer") {
  const Song song = song_of(1500);
  Log log = stamped_log(song, {.spread = 0.015, .bias = 0.16, .skips = 0.05}, 1);
  Random random(2);
  for (int stray = 0; stray < 900; ++stray)
    log.inputs.push_back(press(random.uniform() * last_end(song.notes), stray % lane_count + 1));
  sort_inputs(log.inputs);
  CHECK(std::abs(suggested_ms(log, song.notes) - 160) < 2);
}

TEST_CASE("replaying with the answer centres the mean") {
  const Song song = song_of(800);
  for (const double fps : {30, 144}) {
    const Log log = recorded_log(song, decent_player, {.fps = fps, .jitter = 0.002, .latency = 0.09}, 1);
    CHECK(std::abs(to_ms(*replay({}, song.notes, log, {.calibration_ms = suggested_ms(log, song.notes)})
                              .duel.mean_offset())) < 0.01);
  }
}

TEST_CASE("too few hits, presses that follow nothing, and logs that disagree are said to be so") {
  const Song song = song_of(1000);
  const auto estimate = [&](double fps) {
    return estimate_calibration(recorded_log(song, presets[1], {.fps = fps}, 1), song.notes, {});
  };
  CHECK(combine({estimate(60), estimate(60)}).warnings.empty());
  check_contains(combine({estimate(30), estimate(144)}).warnings.at(0), "144 and 30 fps");

  const std::vector<TimedNote> few = taps(5, 2, 1);
  CHECK(!combine({estimate_calibration({.inputs = perform(few)}, few, {})}).enough);
  const Log mashing{.inputs = perform(song.notes, {.spread = 5}, Random(1))};
  CHECK(!combine({estimate_calibration(mashing, song.notes, {})}).enough);
}

TEST_CASE("a game that adds its calibration is given the opposite sign, and a pause changes nothing") {
  const std::vector<TimedNote> notes = taps(60, 2, 0.7);
  Log log{.calibration = 0.02, .inputs = perform(notes, {.spread = 0.005, .bias = 0.06}, Random(1))};
  const double plain = suggested_ms(log, notes);
  Settings adding;
  adding.rules.calibration_sign = CalibrationSign::added;
  CHECK(to_ms(estimate_calibration(log, notes, adding).calibration) == doctest::Approx(-plain));

  for (int i = -100; i < 5000; ++i) log.frames.push_back({.now = i / 100.0, .audio = i / 100.0});
  const double framed = suggested_ms(log, notes);
  // The player stops for a second after the first note, and taps a key meanwhile.
  for (Input& input : log.inputs) input.time += input.time > 2.5 ? 1 : 0;
  for (Frame& frame : log.frames) frame.audio = frame.now < 2.5 ? frame.now : std::max(2.5, frame.now - 1);
  log.inputs.insert(
      log.inputs.end(),
      {{.time = 2.5, .action = Action::pause}, press(3), {.time = 3.5, .action = Action::resume}});
  sort_inputs(log.inputs);
  CHECK(suggested_ms(log, notes) == doctest::Approx(framed));
}
