#include "sengoku/audio/tempo.hpp"

#include <doctest/doctest.h>

#include <cmath>
#include <limits>
#include <numbers>
#include <random>

#include "sengoku/checks/track.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"
#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

TrackFacts measured(const Audio& audio, std::optional<double> hint = {}) {
  const Sandbox box;
  return measure_track(write_audio(box / "track.wav", audio), hint);
}

void check_grid(const TrackFacts& facts, Grid truth) {
  const Grid grid = facts.grid.value_or(Grid{.bpm = 0});
  CHECK(std::abs(grid.bpm - truth.bpm) < 0.002);
  CHECK(std::abs(grid.offset - truth.offset) < 0.002);
  CHECK(judge_tempo(facts, truth.bpm, {}).holds());
}

/// The fault found in a tune of 160 beats, about 67 s.
TempoChange fault_found(std::vector<Fault> faults) {
  const Tune tune{.length = 160, .faults = std::move(faults), .rate = 22'050};
  const TempoVerdict verdict = judge_tempo(measured(synthesise(tune)), tune.grid.bpm, {});
  CHECK_FALSE(verdict.steady);
  return verdict.fault.value_or(TempoChange{});
}

const Grid usual = Tune{}.grid;

}  // namespace

TEST_CASE("tempo is within 0.002 BPM and offset within 2 ms, in every format") {
  const Sandbox box;
  for (const int rate : {44'100, 48'000}) {
    const Audio audio = synthesise({.length = 64, .rate = rate});
    for (const std::string name : {"track.wav", "track.flac", "track.ogg", "track.mp3"}) {
      INFO(name, " at ", rate);
      check_grid(measure_track(write_audio(box / name, audio)), usual);
    }
  }
}

TEST_CASE("any rate and number of channels is measured alike") {
  for (const auto& [rate, channels] :
       {std::pair{8000, 1}, {11'025, 2}, {32'000, 6}, {44'100, 2}, {96'000, 2}}) {
    const Tune tune{.rate = rate, .channels = channels};
    INFO(tune.rate);
    const TrackFacts facts = measured(synthesise(tune));
    check_grid(facts, usual);
    CHECK(facts.duration == doctest::Approx(tune.time_of(tune.length) + tune.tail).epsilon(1e-4));
  }
}

TEST_CASE("a channel that is inverted does not cancel the other") {
  Audio audio = synthesise({.rate = 22'050, .channels = 2});
  for (std::size_t i = 1; i < audio.samples.size(); i += 2) audio.samples[i] *= -1;
  check_grid(measured(audio), usual);
}

TEST_CASE("without a hint the tempo is the kick's, however slow or fast") {
  for (const double bpm : {72.5, 96.31, 118.2, 174.06, 201.7}) {
    INFO(bpm);
    const Tune tune{.grid = {.bpm = bpm, .offset = 0.21}, .rate = 22'050};
    check_grid(measured(synthesise(tune)), tune.grid);
  }
}

TEST_CASE("the beat is the kick, even under a louder bass or hat, or with no click") {
  for (const Voices& voices : {Voices{.kick = 0.2, .bass = 0.7}, Voices{.kick = 0.2, .hats = 0.6},
                               Voices{.bass = 0.5, .kick_hertz = 140, .click = 0}}) {
    check_grid(measured(synthesise({.voices = voices})), usual);
  }
}

TEST_CASE("a plain sine is the kick, though a raw sawtooth bass hides its onset") {
  for (const double hats : {0.0, 0.1}) {
    for (const double hertz : {55.0, 73.4}) {
      INFO(hats, " of hats over ", hertz);
      const Voices voices{
          .hats = hats, .kick_hertz = 49, .click = 0, .bass_hertz = hertz, .keys = 1, .raw_bass = true};
      check_grid(measured(synthesise({.length = 64, .voices = voices})), usual);
    }
  }
}

TEST_CASE("the edges of a very low sawtooth bass do not hide the beat") {
  const Voices voices{.bass = 0.4, .bass_hertz = 41.2, .keys = 1, .raw_bass = true};
  for (const int rate : {44'100, 48'000})
    check_grid(measured(synthesise({.length = 64, .voices = voices, .rate = rate})), usual);
}

TEST_CASE("a plain click track is at the tempo of its clicks") {
  for (const double bpm : {120.709, 125.0, 150.0}) {
    for (const int rate : {44'100, 48'000}) {
      INFO(bpm, " at ", rate);
      const Grid grid{.bpm = bpm, .offset = 0.012};
      Audio audio{.rate = rate, .samples = std::vector<float>(rate * 20)};
      for (int beat = 0; grid.beat_to_time(beat) < 19.95; ++beat) {
        for (int i = 0; i < rate / 50; ++i) {
          const Seconds time = 1.0 * i / rate;
          audio.samples[std::lround(grid.beat_to_time(beat) * rate) + i] =
              static_cast<float>(0.9 * std::sin(2000 * std::numbers::pi * time) * std::exp(-time / 0.004));
        }
      }
      check_grid(measured(audio), grid);
    }
  }
}

TEST_CASE("a track that starts on its beat has offset 0, not a whole beat") {
  const Tune tune{.grid = {.bpm = 145, .offset = 0}};
  check_grid(measured(synthesise(tune)), tune.grid);
}

TEST_CASE("a hint chooses the octave and never bends the measurement") {
  const Audio audio = synthesise({.rate = 22'050});
  const double bpm = measured(audio).grid.value_or(Grid{}).bpm;
  const auto hinted = [&](double hint) { return measured(audio, hint).grid.value_or(Grid{}).bpm; };
  CHECK(hinted(72) == bpm / 2);
  CHECK(hinted(287) == bpm * 2);
  for (const double wrong : {143.0, 150.0, 100.0, 95.58, 1.0}) CHECK(hinted(wrong) == bpm);
}

TEST_CASE("a stage at half the kick's tempo may start on either kick") {
  const TrackFacts facts = measured(synthesise({.rate = 22'050}), usual.bpm / 2);
  const auto agrees = [&](Beats first) {
    return check_track(facts, song_on({.bpm = usual.bpm / 2, .offset = usual.beat_to_time(first)}, 0, 40))
        .findings.empty();
  };
  CHECK(agrees(0));
  CHECK(agrees(1));
  CHECK_FALSE(agrees(0.5));
}

TEST_CASE("a breakdown is no evidence, and an intro without bass is no drift") {
  const Tune tune{
      .length = 160, .breakdowns = {{.from = 64, .to = 112}}, .bassless = {{.from = 0, .to = 32}}};
  const TrackFacts facts = measured(synthesise(tune));
  check_grid(facts, usual);
  for (const Drift& point : facts.drift) {
    CHECK(std::abs(point.drift) < 0.002);
    CHECK((point.time < tune.time_of(65) || point.time > tune.time_of(111)));
  }
}

TEST_CASE("silence, noise, pads and a few seconds have no beat") {
  Audio audio{.samples = std::vector<float>(44'100 * 40)};
  CHECK_FALSE(measured(audio).grid);
  std::mt19937 random(1);
  for (float& sample : audio.samples) sample = static_cast<float>(random()) * 0x1p-32F - 0.5F;
  CHECK_FALSE(measured(audio, 140).grid);
  for (float& sample : audio.samples) sample = random() % 5000 == 0 ? 0.9F : 0;
  CHECK_FALSE(measured(audio).grid);
  CHECK_FALSE(measured(synthesise({.breakdowns = {{.from = 0, .to = 96}}})).grid);
  CHECK_FALSE(measured(synthesise({.length = 12})).grid);
  CHECK_FALSE(measured(synthesise({.length = 8, .tail = 30})).grid);
  CHECK_FALSE(measured(Audio{}).grid);
}

TEST_CASE("a held sawtooth has no beat, though its edges are regular") {
  for (const double hertz : {41.2, 55.0, 65.4}) {
    Audio audio{.samples = std::vector<float>(44'100 * 20)};
    double time = 0;
    for (float& sample : audio.samples)
      sample = static_cast<float>(std::fmod(hertz * (time += 1.0 / audio.rate), 1) - 0.5);
    CHECK_FALSE(measured(audio).grid);
  }
}

TEST_CASE("samples that are not numbers count as silence") {
  Audio audio = synthesise({});
  audio.samples[100'000] = std::numeric_limits<float>::quiet_NaN();
  audio.samples[500'000] = std::numeric_limits<float>::infinity();
  audio.samples[900'000] = -std::numeric_limits<float>::max();
  check_grid(measured(audio), usual);
}

TEST_CASE("a splice is found with its size, even by a whole sixteenth") {
  for (const Seconds jump : {0.02, -0.02, 0.06, usual.beat_length() / 4, -usual.beat_length() / 4}) {
    INFO(jump);
    const TempoChange change = fault_found({{.at = 100, .jump = jump}});
    CHECK(change.kind == TempoFault::splice);
    CHECK(std::abs(change.jump - jump) < 0.002);
    CHECK(std::abs(change.from - usual.beat_to_time(100)) < 2);
  }
}

TEST_CASE("a splice by half a beat is found") {
  CHECK(fault_found({{.at = 70, .jump = usual.beat_length() / 2}}).kind == TempoFault::splice);
}

TEST_CASE("a splice does not tilt the tempo") {
  const Tune tune{.length = 160, .faults = {{.at = 100, .jump = 0.012}}, .rate = 22'050};
  check_grid(measured(synthesise(tune)), usual);
}

TEST_CASE("a step in tempo is found, small or large") {
  for (const double step : {0.25, -2.0, 15.0}) {
    INFO(step);
    const TempoChange change = fault_found({{.at = 100, .bpm = step}});
    CHECK(change.kind == TempoFault::step);
    CHECK(change.bpm_after - change.bpm_before == doctest::Approx(step).epsilon(0.05));
    CHECK(std::abs(change.from - usual.beat_to_time(100)) < 2);
  }
}

TEST_CASE("a ramp is found") {
  const TempoChange change = fault_found({{.at = 48, .bpm = 2, .ramp = 112}});
  CHECK(change.kind == TempoFault::ramp);
  CHECK(std::abs(change.from - usual.beat_to_time(48)) < 4);
  CHECK(std::abs(change.bpm_after - usual.bpm - 2) < 0.2);
}

TEST_CASE("a fault that returns to the grid is found") {
  CHECK(fault_found({{.at = 80, .jump = 0.025}, {.at = 92, .jump = -0.025}}).kind == TempoFault::splice);
  // 25 beats in the time of 24.
  const double faster = usual.bpm / 24;
  CHECK(fault_found({{.at = 80, .bpm = faster}, {.at = 105, .bpm = -faster}}).kind == TempoFault::step);
}

TEST_CASE("a fault of a few beats is found, at either end of the track too") {
  for (const Seconds jump : {0.022, -0.04, usual.beat_length() / 4}) {
    for (const Beats at : {6, 80, 152}) {
      INFO(jump, " s at beat ", at);
      const TempoChange change = fault_found({{.at = at, .jump = jump}, {.at = at + 5, .jump = -jump}});
      CHECK(std::abs(change.from - usual.beat_to_time(at)) < 3);
    }
  }
}

TEST_CASE("a tempo that rushes for five beats and drags for five is found") {
  const TempoChange change = fault_found({{.at = 80, .bpm = 2}, {.at = 85, .bpm = -4}, {.at = 90, .bpm = 2}});
  CHECK(std::abs(change.from - usual.beat_to_time(80)) < 3);
}

TEST_CASE("an offset that is wrong by a sixteenth or by half a beat is track-offset") {
  const TrackFacts facts = measured(synthesise({}), usual.bpm);
  CHECK(check_track(facts, song_on(usual, 0, 40)).findings.empty());
  for (const Beats wrong : {0.25, 0.5, 0.75}) {
    const std::vector<Finding> findings =
        check_track(facts, song_on({.bpm = usual.bpm, .offset = usual.beat_to_time(wrong)}, 0, 40)).findings;
    REQUIRE(findings.size() == 1);
    CHECK(findings[0].check == "track-offset");
    CHECK(findings[0].severity == Severity::error);
  }
}

TEST_CASE("a beat followed by noise is not shown to hold its tempo") {
  Audio audio = synthesise({.length = 48, .rate = 22'050});
  std::mt19937 random(1);
  for (int i = 0; i < 22'050 * 60; ++i)
    audio.samples.push_back(static_cast<float>(random()) * 0x1p-32F - 0.5F);
  const TempoVerdict verdict = judge_tempo(measured(audio, usual.bpm), usual.bpm, {});
  CHECK(verdict.fault.value_or(TempoChange{}).kind == TempoFault::unproven);
  CHECK(verdict.measured == doctest::Approx(0.26).epsilon(0.03));
  CHECK_FALSE(verdict.stage);
}

TEST_CASE("a pad's tremolo is not a beat") {
  for (const double hertz : {4.3, 6.1, 12.2}) {
    INFO(hertz);
    const Tune tune{.breakdowns = {{.from = 0, .to = 32}}, .voices = {.pads = 0}, .rate = 22'050};
    Audio audio = synthesise(tune);
    for (int i = 0; i < tune.time_of(32) * audio.rate; ++i) {
      const Seconds time = 1.0 * i / audio.rate;
      const double chord =
          std::fmod(220 * time, 1) + std::fmod(277 * time, 1) + std::fmod(330 * time, 1) - 1.5;
      audio.samples[i] =
          static_cast<float>(0.05 * chord * (1 + std::sin(2 * std::numbers::pi * hertz * time)));
    }
    check_grid(measured(audio), usual);
  }
}

TEST_CASE("after a break, a jump of nearly a sixteenth is not read as the few milliseconds left over") {
  const Tune tune{.length = 160,
                  .breakdowns = {{.from = 104, .to = 120}},
                  .bassless = {{.from = 120, .to = 160}},
                  .faults = {{.at = 112, .jump = 0.092}},
                  .rate = 22'050};
  const TempoVerdict verdict = judge_tempo(measured(synthesise(tune)), usual.bpm, {});
  CHECK(std::abs(verdict.fault.value_or(TempoChange{}).jump - 0.092) < 0.003);
}

TEST_CASE("a hint keeps even triplets from being taken at 3:2 of their tempo") {
  const Grid grid{.bpm = 120, .offset = 0.1};
  Audio audio = synthesise({.grid = grid, .length = 64, .voices = {.bass = 0, .hats = 0}, .rate = 22'050});
  for (int third = 0; third < 3 * 64; ++third)
    audio.samples[std::lround(grid.beat_to_time(third / 3.0) * audio.rate)] += 1;
  CHECK(measured(audio).grid.value_or(Grid{}).bpm == doctest::Approx(180).epsilon(1e-4));
  check_grid(measured(audio, 120), grid);
}
