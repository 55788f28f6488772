#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "sengoku/audio/tempo.hpp"
#include "sengoku/checks/track.hpp"
#include "support/sandbox.hpp"
#include "support/synth.hpp"
#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

constexpr Grid tune_grid{.bpm = 150, .offset = 0.1};
constexpr int beats = 160;

/// A note on about half of the eighths.
std::vector<Note> rhythm(std::uint32_t seed) {
  std::mt19937 random(seed);
  std::vector<Note> notes;
  for (int eighth = 16; eighth < 2 * beats - 16; ++eighth) {
    if (random() % 2 == 0) notes.push_back({.beat = eighth / 2.0});
  }
  return notes;
}

TrackFacts measured(const Audio& audio) {
  const Sandbox box;
  return measure_track(write_audio(box / "track.wav", audio), tune_grid.bpm);
}

/// Psytrance, with a lead that plays `rhythm(1)`.
const TrackFacts& melody() {
  static const TrackFacts facts = [] {
    Audio audio = synthesise({.grid = tune_grid, .length = beats, .rate = 22'050});
    for (const Note& note : rhythm(1)) {
      const auto start = audio.samples.begin() + std::lround(tune_grid.beat_to_time(note.beat) * audio.rate);
      for (int i = 0; i < 3000; ++i)
        start[i] += 0.01F * static_cast<float>(i % 32 - 16) * static_cast<float>(3000 - i) / 3000;
    }
    return measured(audio);
  }();
  return facts;
}

std::vector<Note> moved(std::vector<Note> notes, Beats by) {
  for (Note& note : notes) note.beat += by;
  return notes;
}

/// Each finding as "check: message".
std::string findings(const TrackFacts& facts, const Song& song) {
  std::string text;
  for (const Finding& finding : check_track(facts, song).findings)
    text += finding.check + ": " + finding.message;
  return text;
}

}  // namespace

TEST_CASE("notes that follow the music fit it") {
  const TrackCheck check = check_track(melody(), song_on(tune_grid, rhythm(1)));
  CHECK(check.findings.empty());
  CHECK(check.summary() == "beat measured under 100% of the notes, which fit the music");
}

TEST_CASE("notes that fit better at another shift are off the music, by that shift") {
  const std::string better = "off-music: the notes fit the music clearly better ";
  CHECK(findings(melody(), song_on(tune_grid, moved(rhythm(1), 1))) == better + "1 beat earlier");
  CHECK(findings(melody(), song_on(tune_grid, moved(rhythm(1), -0.5))) == better + "0.5 beat later");
  CHECK(findings(melody(), song_on({.bpm = 150, .offset = tune_grid.beat_to_time(-4)}, rhythm(1))) ==
        better + "4 beats later");
}

TEST_CASE("another song's notes fit no better than chance") {
  CHECK(findings(melody(), song_on(tune_grid, rhythm(2))) ==
        "off-music: the notes fit the music no better than chance");
}

TEST_CASE("notes at random do not fit even a loop") {
  std::mt19937 random(1);
  std::vector<Note> notes;
  for (int sixteenth = 0; sixteenth < 4 * beats; ++sixteenth) {
    if (random() % 3 == 0) notes.push_back({.beat = sixteenth / 4.0});
  }
  const TrackFacts loop = measured(synthesise({.grid = tune_grid, .length = beats, .rate = 22'050}));
  CHECK(check_track(loop, song_on(tune_grid, notes)).fit == MusicFit::off);
}

TEST_CASE("a sparse or even chart gives too little evidence, and no finding") {
  std::vector<Note> few = rhythm(2);
  few.resize(20);
  for (const Song& song : {song_on(tune_grid, few), song_on(tune_grid, 0, 60)}) {
    CHECK(findings(melody(), song).empty());
    CHECK(check_track(melody(), song).fit == MusicFit::too_little_evidence);
  }
}

TEST_CASE("the notes overrule a kick that was taken from the off-beat") {
  TrackFacts facts = melody();
  facts.grid = Grid{.bpm = 150, .offset = tune_grid.beat_to_time(0.5)};
  CHECK(findings(facts, song_on(tune_grid, rhythm(1))).empty());
}

TEST_CASE("the notes say which way a stage is half a beat off") {
  const auto off_by = [](Beats shift) {
    return findings(melody(), song_on({.bpm = 150, .offset = tune_grid.beat_to_time(shift)}, rhythm(1)));
  };
  CHECK(off_by(0.5).starts_with("track-offset: the track's beats are 200 ms early"));
  CHECK(off_by(-0.5).starts_with("track-offset: the track's beats are 200 ms late"));
}

TEST_CASE("notes over silence are an error, and notes in a rest or a quiet passage are not") {
  const auto with_break = [](Beats length, double pads) {
    const Tune tune{.grid = tune_grid,
                    .breakdowns = {{.from = 40, .to = 40 + length}},
                    .voices = {.pads = pads},
                    .rate = 22'050};
    return check_track(measured(synthesise(tune)), song_on(tune_grid, 0, 38)).findings;
  };
  const std::vector<Finding> silent = with_break(16, 0);
  REQUIRE(silent.size() == 1);
  CHECK(silent[0].check == "over-silence");
  CHECK(silent[0].severity == Severity::error);
  CHECK(silent[0].beat == 41);
  CHECK(with_break(4, 0).empty());
  CHECK(with_break(16, 0.01).empty());
}
