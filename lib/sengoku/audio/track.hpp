// What was measured in a track, and what that says about its tempo.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/audio/onsets.hpp"
#include "sengoku/base/time.hpp"

namespace sengoku {

/// How far the music's beat is from a grid at one time in the track. Positive is late.
struct Drift {
  Seconds time = 0;
  Seconds drift = 0;
};

/// `drift` is empty exactly when there is no `grid`.
struct TrackFacts {
  Seconds duration = 0;
  /// The grid that most of the beats lie on; its offset is the first beat at or after 0. Empty if no beat was
  /// found.
  std::optional<Grid> grid;
  /// From `grid`, ascending, about every second beat. A stretch with no beat has no points.
  std::vector<Drift> drift;
  /// Above 1 if the kick falls that often in a beat, so that any of them could be the beat.
  int kicks_per_beat = 1;
  bool clear_kick = true;     ///< If not, the grid may be on the off-beat.
  bool untagged_mp3 = false;  ///< So it may decode about 25 ms late.
  /// How strongly sounds start in each `strength_step` of the track, from 0 to 1.
  std::vector<float> strength;
  static constexpr Seconds strength_step = 0.01;
  audio::Features heard;  ///< To set each chart's notes against.
  std::string file;
};

/// A stretch with no beat up to this long is vouched for by the beats on both sides of it. It is 16 bars at
/// 110 BPM.
inline constexpr Seconds longest_breakdown = 35;

/// The stretches of the track in which no beat was measured, ascending.
std::vector<Interval> unmeasured(const TrackFacts& facts);

/// How far off the BPM may be, for a track that has a grid: the less of it was measured, the further.
double bpm_precision(const TrackFacts& facts);

/// The drift from a grid of `bpm` that shares beat 0 with the track's own.
std::vector<Drift> drift_at(std::vector<Drift> drift, Grid own, double bpm);

struct StageDrift {
  Seconds late = 0;  ///< The track's beat 0, after the stage's.
  std::vector<Drift> drift;
};

/// The drift from a stage's grid, of a track that has a grid of its own.
StageDrift drift_from(const TrackFacts& facts, Grid stage);

std::vector<Drift> shifted(std::vector<Drift> drift, Seconds by);

/// Why a track does not hold a tempo.
enum class TempoFault {
  no_beat,
  other_tempo,  ///< Steady, but not at the tempo asked for.
  step,         ///< The tempo changes at once.
  ramp,         ///< The tempo changes gradually.
  splice,       ///< The beat jumps, and the tempo stays.
  unproven,     ///< Most of the track has no beat to measure.
};
inline constexpr std::array<std::string_view, 6> tempo_fault_names{"no-beat", "other-tempo", "step",
                                                                   "ramp",    "splice",      "unproven"};

/// The first fault in a track. For `no_beat`, only `kind` means anything.
struct TempoChange {
  TempoFault kind = TempoFault::no_beat;
  Seconds from = 0;  ///< When it starts; for `other_tempo`, when the beat has left the tolerance.
  double bpm_before = 0;
  double bpm_after = 0;
  Seconds jump = 0;  ///< Of a splice. Positive if the music is late after it.
};

/// A change to a track: it is played `ratio` times as fast, and then loses `trim` from its start, or gains
/// silence.
struct Retiming {
  double ratio = 1;
  Seconds trim = 0;
};

/// What a stage for a track would be called, and the track's path from `sengoku.json`.
struct StageNames {
  std::string id;
  std::string track;
};

struct TempoVerdict {
  std::optional<double> asked_bpm;
  bool steady = false;               ///< Every beat is within the tolerance of the track's own grid.
  std::optional<Drift> worst;        ///< From the track's own grid. Empty if no beat was found.
  std::optional<TempoChange> fault;  ///< Empty if the track holds `asked_bpm`, or without one its own tempo.
  /// With a fault: when a flawless player who follows the music first leaves the narrowest window, if ever.
  std::optional<Seconds> loses_window;
  double measured = 0;             ///< The share of the track.
  std::vector<Interval> unproven;  ///< The unmeasured stretches, but for short breakdowns and short ends.
  std::optional<Retiming> mend;    ///< What brings a track at another tempo to `asked_bpm`.
  std::optional<Grid> stage;       ///< For the track as it is, if it is steady and mostly measured.

  bool holds() const { return !fault; }
};

inline constexpr std::string_view mp3_delay =
    "this MP3 has no LAME tag, so it decodes about 25 ms late here, and the game's decoder may differ";

/// A time in a track, as a player shows it: "1:05.2".
std::string track_time_text(Seconds time);

/// "from 1:05.2 to 1:40.0".
std::string stretch_text(Interval stretch);

/// A step, ramp or splice in words: "a splice at 1:05.2, where the beat jumps 30 ms late".
std::string change_text(const TempoChange& change);

}  // namespace sengoku
