#include "sengoku/checks/track.hpp"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "support/track_facts.hpp"

using namespace sengoku;
using namespace sengoku::testing;
using doctest::Approx;

namespace {

constexpr Grid stage{.bpm = 150, .offset = 0.1};

TrackFacts spliced(Seconds jump) {
  return track_on(stage, [=](Seconds time) { return time > 120 ? jump : 0; });
}

TempoChange fault_of(const TrackFacts& facts) {
  return judge_tempo(facts, stage.bpm, {}).fault.value_or(TempoChange{});
}

/// The one finding, or an empty one.
Finding finding_for(const TrackFacts& facts, Song song = song_on(stage), const Settings& settings = {}) {
  song.settings = settings;
  const std::vector<Finding> findings = check_track(facts, song).findings;
  CHECK(findings.size() <= 1);
  return findings.empty() ? Finding{} : findings.front();
}

bool has(const std::string& text, std::string_view part) { return text.find(part) != std::string::npos; }

}  // namespace

TEST_CASE("a track is steady up to the tolerance, which is a setting") {
  CHECK(judge_tempo(spliced(0.015), {}, {}).steady);
  CHECK_FALSE(judge_tempo(spliced(-0.0151), {}, {}).steady);
  CHECK(judge_tempo(spliced(0.02), {}, {.track_tolerance = 0.02}).holds());
}

TEST_CASE("the worst drift keeps its sign and its time") {
  const TrackFacts facts = track_on(stage, [](Seconds time) { return time == 70 ? -0.009 : 0.004; });
  const Drift worst = judge_tempo(facts, {}, {}).worst.value_or(Drift{});
  CHECK(worst.time == 70);
  CHECK(worst.drift == -0.009);
}

TEST_CASE("no beat is never a pass") {
  const TrackFacts silence{.duration = 180};
  CHECK_FALSE(judge_tempo(silence, {}, {}).holds());
  CHECK_FALSE(judge_tempo(silence, 150, {}).steady);
  CHECK(finding_for(silence).check == "track-bpm");
  CHECK(has(finding_for(silence).message, "no beat found"));
}

TEST_CASE("0.05 BPM off leaves the tolerance after 45 s and loses KIWAMI after 135 s") {
  const TrackFacts facts = track_on({.bpm = 150.05});
  const TempoVerdict verdict = judge_tempo(facts, 150, {});
  CHECK(verdict.steady);
  CHECK(fault_of(facts).kind == TempoFault::other_tempo);
  CHECK(fault_of(facts).from == Approx(1 + 45));
  CHECK(verdict.loses_window.value_or(0) == Approx(1 + 135));
}

TEST_CASE("a tempo holds if some offset keeps every beat within the tolerance") {
  CHECK(judge_tempo(track_on({.bpm = 150.025}), 150, {}).holds());
  CHECK_FALSE(judge_tempo(track_on({.bpm = 150.026}), 150, {}).holds());
}

TEST_CASE("a jump in drift is a splice, which loses KIWAMI only if it is wider than the window") {
  const TempoChange change = fault_of(spliced(-0.03));
  CHECK(change.kind == TempoFault::splice);
  CHECK(change.from == 120.5);
  CHECK(change.jump == Approx(-0.03));
  CHECK_FALSE(judge_tempo(spliced(-0.03), 150, {}).loses_window);
  CHECK(judge_tempo(spliced(0.09), 150, {}).loses_window.value_or(0) == Approx(120.5));
}

TEST_CASE("a corner in drift is a step, and a curve is a ramp") {
  const TempoChange step =
      fault_of(track_on(stage, [](Seconds time) { return std::max(0.0, time - 100) * 0.002; }));
  CHECK(step.kind == TempoFault::step);
  CHECK(std::abs(step.from - 100) < 0.5);
  CHECK(std::abs(step.bpm_after - 149.7) < 0.01);
  const TempoChange ramp =
      fault_of(track_on(stage, [](Seconds time) { return -1e-5 * std::pow(std::max(0.0, time - 60), 2); }));
  CHECK(ramp.kind == TempoFault::ramp);
  CHECK(std::abs(ramp.from - 60) < 0.5);
  CHECK(ramp.bpm_after > 150.3);
}

TEST_CASE("of several changes the first is named, even if the grid is the later part's") {
  const TempoChange change = fault_of(
      track_on(stage, [](Seconds time) { return time < 30 ? 0.04 : std::max(0.0, time - 150) * 0.01; }));
  CHECK(change.kind == TempoFault::splice);
  CHECK(change.from == 29.5);
}

TEST_CASE("a track agrees with its stage if every beat is within the tolerance of the stage's grid") {
  CHECK(finding_for(track_on({.bpm = 150, .offset = 0.115})).check.empty());
  CHECK(finding_for(track_on({.bpm = 150, .offset = 0.116})).check == "track-offset");
}

TEST_CASE("a splice that the stage's grid splits, or that is slight and soon over, is only a warning") {
  const auto late_half = [](Seconds time) { return time > 120 ? 0.02 : 0; };
  const auto soft_bar = [](Seconds time) { return time > 60 && time < 65 ? 0.02 : 0; };
  for (const TrackFacts& facts :
       {track_on({.bpm = 150, .offset = 0.09}, late_half), track_on(stage, soft_bar)}) {
    CHECK(finding_for(facts).check == "track-drift");
    CHECK(finding_for(facts).severity == Severity::warning);
  }
  CHECK(finding_for(track_on(stage, late_half)).severity == Severity::error);
}

TEST_CASE("a soft bar does not hide a wrong offset") {
  const auto soft_bar = [](Seconds time) { return time > 60 && time < 65 ? 0.02 : 0; };
  CHECK(has(finding_for(track_on({.bpm = 150, .offset = 0.2}, soft_bar)).help, "trim 100 ms"));
}

TEST_CASE("a stray sighting does not vouch for an unmeasured ending") {
  CHECK(finding_for(with_gap(with_gap(track_on(stage), 158, 169), 171, 180)).check == "track-unproven");
}

TEST_CASE("a track is judged from the first note to the last") {
  CHECK(finding_for(spliced(0.09), song_on(stage, 0, 110)).check.empty());
  CHECK(finding_for(spliced(0.09), song_on(stage, 0, 130)).check == "track-drift");
  CHECK(has(finding_for(spliced(0.09), song_on(stage, 125)).message, "beats are 90 ms late"));
}

TEST_CASE("a short chart does not hide that the whole track is 0.05 BPM off") {
  for (const Seconds until : {1, 20})
    CHECK(finding_for(track_on({.bpm = 150.05, .offset = 0.1}), song_on(stage, 0, until)).check ==
          "track-bpm");
}

TEST_CASE("a short breakdown is fine, and a long one under notes is unproven") {
  const TrackFacts brief = with_gap(track_on(stage), 60, 85);
  CHECK(finding_for(brief).check.empty());
  CHECK(has(check_track(brief, song_on(stage)).summary(),
            "measured under 86% of the notes, with too little evidence"));
  const Finding finding = finding_for(with_gap(track_on(stage), 60, 100));
  CHECK(finding.check == "track-unproven");
  CHECK(finding.severity == Severity::warning);
  CHECK(finding.beat == 151);
  CHECK(finding_for(with_gap(track_on(stage), 60, 100), song_on(stage, 100)).check.empty());
}

TEST_CASE("notes that end unmeasured are unproven, which is an error if most of them are") {
  CHECK(finding_for(with_gap(track_on(stage), 160, 180)).check == "track-unproven");
  CHECK(finding_for(with_gap(track_on(stage), 160, 180), song_on(stage, 0, 160)).check.empty());
  const Finding finding = finding_for(with_gap(track_on(stage), 20, 180));
  CHECK(finding.check == "track-unproven");
  CHECK(finding.severity == Severity::error);
  CHECK(fault_of(with_gap(track_on(stage), 20, 180)).kind == TempoFault::unproven);
}

TEST_CASE("half a beat off is an error under a clear kick, and a warning without one") {
  TrackFacts facts = track_on({.bpm = 150, .offset = 0.3});
  CHECK(finding_for(facts).severity == Severity::error);
  facts.clear_kick = false;
  CHECK(finding_for(facts).severity == Severity::warning);
  facts.grid = Grid{.bpm = 150, .offset = 0.275};
  CHECK(finding_for(facts).severity == Severity::error);
}

TEST_CASE("an untagged MP3's delay is named before the trim") {
  TrackFacts facts = track_on({.bpm = 150, .offset = 0.125});
  CHECK_FALSE(has(finding_for(facts).message, "LAME"));
  facts.untagged_mp3 = true;
  CHECK(finding_for(facts).message.starts_with("this MP3 has no LAME tag"));
  CHECK(has(finding_for(facts).help, "trim 25 ms"));
}

TEST_CASE("a stage's beat 0 may be any beat of the track") {
  for (const Beats first : {-3, 1, 40}) {
    CHECK(finding_for(track_on(stage), song_on({.bpm = 150, .offset = stage.beat_to_time(first)}))
              .check.empty());
  }
}

TEST_CASE("late beats are mended by trimming, and early ones by silence") {
  CHECK(has(finding_for(track_on({.bpm = 150, .offset = 0.14})).help, "trim 40 ms"));
  CHECK(has(finding_for(track_on({.bpm = 150, .offset = 0.07})).help, "add 30 ms"));
}

TEST_CASE("another tempo is track-bpm alone, however slight") {
  for (const double bpm : {150.02, 149.95, 128.0}) {
    const Finding finding = finding_for(track_on({.bpm = bpm, .offset = stage.offset}));
    CHECK(finding.check == "track-bpm");
    CHECK(has(finding.help, "times its speed"));
  }
  CHECK(finding_for(track_on({.bpm = 150.001, .offset = 0.15})).check == "track-offset");
}

TEST_CASE("the trim after a change of speed is right, however far off the tempo and late the first note") {
  // At 150 BPM the first beat falls at 0.16 s.
  const Finding finding = finding_for(track_on({.bpm = 120, .offset = 0.2}), song_on(stage, 30));
  CHECK(has(finding.help, "1.250000 times its speed and pitch, then trim 60 ms"));
}

TEST_CASE("an unsteady track is track-drift, and says when the narrowest window is lost") {
  Settings settings;
  settings.rules.windows.front().name = "PERFECT";
  const Finding finding = finding_for(spliced(0.09), song_on(stage), settings);
  CHECK(finding.check == "track-drift");
  CHECK(has(finding.message, "a splice at 2:00.5, where the beat jumps 90 ms late"));
  CHECK(has(finding.message, "loses PERFECT from 2:00.5"));
}
