// Judges what was measured in a track against a tempo, or against a stage's grid.
#pragma once

#include <optional>
#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/base/finding.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

/// A track holds `bpm` if it is steady and some offset puts every beat within the tolerance of that tempo's
/// grid. Without `bpm`, it is judged against its own. Measure it with `bpm` as the hint.
TempoVerdict judge_tempo(const TrackFacts& facts, std::optional<double> bpm, const Settings& settings);

/// Nothing if every measured beat is within the tolerance of the stage's grid. Otherwise one finding:
/// `track-drift`, `track-bpm` (also when no beat was found) or `track-offset`. Measure the track with the
/// stage's BPM as the hint.
std::vector<Finding> check_track(const TrackFacts& facts, Grid stage, const Settings& settings);

}  // namespace sengoku
