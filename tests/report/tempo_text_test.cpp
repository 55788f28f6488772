#include "sengoku/report/tempo_text.hpp"

#include <doctest/doctest.h>

#include "sengoku/checks/track.hpp"
#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;

namespace {

std::string report(const TrackFacts& facts, std::optional<double> bpm = {}) {
  return tempo_text(facts, judge_tempo(facts, bpm, {}), {});
}

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("the plot leaves a breakdown blank and marks drift past the tolerance") {
  TrackFacts facts =
      track_on({.bpm = 143.37, .offset = 0.25}, [](Seconds time) { return time > 150 ? 0.09 : 0; });
  std::erase_if(facts.drift, [](Drift point) { return point.time > 59 && point.time < 91; });
  CHECK("\n" + report(facts, 143.37) == R"(
  tempo   143.370 BPM, not steady
  offset  0.2500 s to the first beat
  drift   at worst 90.0 ms late, at 2:31.0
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
)");
}

TEST_CASE("a steady track has a verdict only if a tempo was asked for") {
  const TrackFacts facts = track_on({.bpm = 150});
  CHECK_FALSE(has(report(facts), "verdict"));
  CHECK(has(report(facts, 150), "holds 150 BPM throughout"));
  CHECK(has(report(facts, 150.03), "another tempo, more than 15 ms off from 1:16.0"));
  CHECK(has(report(facts, 150.03), "keeps KIWAMI"));
}

TEST_CASE("no beat is reported with no tempo") {
  CHECK(report({.duration = 3}, 150) == "  no beat found in 3.0 s of audio\n");
}
