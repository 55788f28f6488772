#include <doctest/doctest.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "sengoku/audio/tempo.hpp"
#include "sengoku/checks/track.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"

using namespace sengoku;
using namespace sengoku::testing;

TEST_CASE("real tracks are within 0.005 BPM of their charts, and steady unless known not to be") {
  const auto folder = outside("real/tracks");
  if (!folder) return;
  int other_octave = 0;
  for (const auto& track : nlohmann::json::parse(contents(*folder / "tracks.json"))) {
    const auto file = track["file"].get<std::string>();
    const auto bpm = track["bpm"].get<double>();
    INFO(file);
    const TrackFacts facts = measure_track(*folder / file);
    const double found = facts.grid.value_or(Grid{.bpm = 1}).bpm;
    const double octave = std::exp2(std::round(std::log2(found / bpm)));
    CHECK(std::abs(found / octave - bpm) < 0.005);
    CHECK(judge_tempo(facts, {}, {}).steady == !track.contains("note"));
    other_octave += octave == 1 ? 0 : 1;
  }
  CHECK(other_octave <= 1);
}

TEST_CASE("25 ms cut from a real track is a splice") {
  const auto folder = outside("real/tracks");
  if (!folder) return;
  Audio audio = read_audio(*folder / "qua_csikos.mp3");
  const auto cut = audio.samples.begin() + 40 * audio.rate * audio.channels;
  audio.samples.erase(cut, cut + audio.rate / 40 * audio.channels);
  const Sandbox box;
  const TempoChange change =
      judge_tempo(measure_track(write_audio(box / "cut.wav", audio)), {}, {}).fault.value_or(TempoChange{});
  CHECK(change.kind == TempoFault::splice);
  CHECK(std::abs(change.from - 40) < 2);
  CHECK(std::abs(change.jump + 0.025) < 0.003);
}

TEST_CASE("tracks that were once misread give their right results") {
  const auto faults = outside("faults");
  const auto songs = outside("real/songs");
  if (!faults || !songs) return;
  const auto fault_in = [](const std::filesystem::path& file) {
    return judge_tempo(measure_track(file), {}, {}).fault;
  };
  for (const char* sound :
       {"tempo/pad-intro.ogg", "tracks/one-channel-inverted.flac", "tracks/whole-with-cover-art.mp3"})
    CHECK_FALSE(fault_in(*faults / sound));
  for (const char* cut : {"tracks/cut-after-long-comment.wav", "tracks/cut-with-no-length.flac"})
    CHECK_THROWS_AS(fault_in(*faults / cut), Error);
  CHECK(std::abs(fault_in(*faults / "tracks/chained.ogg").value_or(TempoChange{}).from - 40) < 1);
  CHECK(std::abs(fault_in(*songs / "generated-boss/track.ogg").value_or(TempoChange{}).jump - 0.094) < 0.005);
}
