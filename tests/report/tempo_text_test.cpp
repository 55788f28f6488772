#include "sengoku/report/tempo_text.hpp"

#include <doctest/doctest.h>

#include "sengoku/checks/track.hpp"
#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

std::string report(const TrackFacts& facts, std::optional<double> bpm = {}) {
  return tempo_text(facts, judge_tempo(facts, bpm, {}), {}, {.id = "a\"b", .track = "music/a.ogg"});
}

bool says(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("the plot leaves a breakdown blank and marks drift past the tolerance") {
  TrackFacts facts =
      track_on({.bpm = 143.37, .offset = 0.25}, [](Seconds time) { return time > 150 ? 0.09 : 0; });
  std::erase_if(facts.drift, [](Drift point) { return point.time > 59 && point.time < 91; });
  CHECK("\n" + report(facts, 143.37) == R"(
  tempo   143.370 BPM, not steady
  offset  0.2500 s to the first beat
  drift   at worst 90.0 ms late, at 2:31.0
  covers  83% of the track
  verdict does not hold 143.37 BPM: a splice at 2:30.5, where the beat jumps 90 ms late
          a flawless player following the music loses KIWAMI from 2:30.5
      90 ms late |                                                  !!!!!!!!!!
                 |
                 |
               0 |********************          ********************
                 |
                 |
     90 ms early |
                  0:00                                                  3:00.0
  limits  not seen: a fault of a few beats, a change of tempo by a simple ratio, where bars start,
          and a splice by whole beats, or by whole sixteenths outside the main groove
)");
}

TEST_CASE("a steady track has a verdict only if a tempo was asked for") {
  const TrackFacts facts = track_on({.bpm = 150});
  CHECK_FALSE(says(report(facts), "verdict"));
  CHECK(says(report(facts, 150), "holds 150 BPM throughout"));
  CHECK(says(report(facts, 150.03), "another tempo, more than 15 ms off from 1:16.0"));
  CHECK(says(report(facts, 150.03), "keeps KIWAMI"));
}

TEST_CASE("no beat is reported with no tempo") {
  CHECK(report({.duration = 3}, 150) == "  no beat found in 3.0 s of audio\n");
}

TEST_CASE("throughout is said only of a track that was measured from end to end") {
  const TrackFacts facts = track_on({.bpm = 150});
  CHECK(says(report(with_gap(facts, 60, 80), 150), "throughout"));
  const std::string early_end = report(with_gap(facts, 160, 180), 150);
  CHECK(says(early_end, "covers  89% of the track; nothing was measured from 2:40.5 to 3:00.0"));
  CHECK(says(early_end, "holds 150 BPM where it was measured"));
  CHECK(says(report(with_gap(facts, 20, 180), 150), "not shown to hold 150 BPM"));
}

TEST_CASE("a steady track is given a stage, and a command if another tempo was asked for") {
  const TrackFacts facts = track_on({.bpm = 209.999, .offset = 0.0502});
  CHECK(says(report(facts), R"({"id": "a\"b", "bpm": 210, "offsetSeconds": 0.051, "track": "music/a.ogg"})"));
  CHECK_FALSE(says(report(facts, 210), "ffmpeg"));
  CHECK(says(report(facts, 211), "1.004767 times its speed and pitch, then trim 50 ms"));
  CHECK(says(report(facts, 211), "ffmpeg -i track.ogg"));
}

TEST_CASE("the report says what makes its own figures doubtful") {
  TrackFacts facts = with_gap(track_on({.bpm = 150}), 17, 180);
  facts.clear_kick = false;
  facts.untagged_mp3 = true;
  for (const char* doubt : {"give or take 0.03", "no clear kick", "no LAME tag"}) {
    CHECK(says(report(facts), doubt));
    CHECK_FALSE(says(report(track_on({.bpm = 150})), doubt));
  }
}
