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

/// A track holds `bpm` if it is steady, mostly measured, and some offset puts every beat within the tolerance
/// of that tempo's grid. Without `bpm`, it is judged against its own. Measure it with `bpm` as the hint.
TempoVerdict judge_tempo(const TrackFacts& facts, std::optional<double> bpm, const Settings& settings);

/// Whether a chart's notes follow the sounds of its track.
enum class MusicFit { fits, off, too_little_evidence, not_compared };
inline constexpr std::array<std::string_view, 4> music_fit_names{"fits", "off", "too-little-evidence",
                                                                 "not-compared"};

struct TrackCheck {
  std::vector<Finding> findings;  ///< Each names its check.
  double measured = 0;            ///< The share of the notes under which the beat was measured.
  MusicFit fit = MusicFit::not_compared;
  std::vector<Drift> drift;  ///< From the stage's grid, over the stretch that was judged.

  /// "beat measured under 96% of the notes, which fit the music".
  std::string summary() const;
};

/// Judges a track from the first note to the last: at most one of `track-drift`, `track-bpm` and
/// `track-offset`, and any of `over-silence`, `track-unproven` and `off-music`. Measure the track with the
/// stage's BPM as the hint.
TrackCheck check_track(const TrackFacts& facts, const Song& song);

}  // namespace sengoku
