// Judges what was measured in a track against a tempo, or against a stage's grid.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/base/finding.hpp"
#include "sengoku/game/settings.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// A track holds `bpm` if it is steady and some offset puts every beat within the tolerance of that tempo's
/// grid. Without `bpm`, it is judged against its own. Measure it with `bpm` as the hint.
TempoVerdict judge_tempo(const TrackFacts& facts, std::optional<double> bpm, const Settings& settings);

/// Nothing if every measured beat is within the tolerance of the stage's grid. Otherwise one finding:
/// `track-drift`, `track-bpm` (also when no beat was found) or `track-offset`. Measure the track with the
/// stage's BPM as the hint.
std::vector<Finding> check_track(const TrackFacts& facts, Grid stage, const Settings& settings);

/// Whether a chart's notes follow the sounds of its track.
enum class MusicFit { fits, off, too_little_evidence, not_compared };
inline constexpr std::array<std::string_view, 4> music_fit_names{"fits", "off", "too-little-evidence",
                                                                 "not-compared"};

struct TrackCheck {
  std::vector<Finding> findings;  ///< Each names its check.
  double measured = 0;            ///< The share of the notes under which the beat was measured.
  MusicFit fit = MusicFit::not_compared;

  /// "beat measured under 96% of the notes, which fit the music".
  std::string summary() const;
};

/// Judges a track under a song's notes. Measure the track with the stage's BPM as the hint.
TrackCheck check_track(const TrackFacts& facts, const Song& song);

}  // namespace sengoku
