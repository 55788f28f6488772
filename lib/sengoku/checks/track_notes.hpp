// What a track has under a chart's notes: a measured beat, any sound at all, and the sounds that they follow.
#pragma once

#include <optional>

#include "sengoku/audio/note_fit.hpp"
#include "sengoku/audio/track.hpp"
#include "sengoku/base/finding.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// The share of the notes under which the beat was measured.
double share_of_notes_measured(const TrackFacts& facts, const Song& song);

std::optional<Finding> unproven_notes(const TrackFacts& facts, const Song& song);
std::optional<Finding> notes_over_silence(const TrackFacts& facts, const Song& song);
std::optional<Finding> notes_off_music(const audio::NoteFit& fit, const Song& song);

}  // namespace sengoku
