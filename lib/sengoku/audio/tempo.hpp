// Measuring a track's tempo, offset and drift.
#pragma once

#include <filesystem>
#include <optional>

#include "sengoku/audio/track.hpp"

namespace sengoku {

/// Decodes the file once, as a stream. A hint chooses among the tempos that the music has, such as half,
/// double or two thirds of the likeliest, and never changes what is measured for one. Safe to call from
/// several threads. Throws `Error` if the file is unreadable, truncated or longer than `limits::track`.
TrackFacts measure_track(const std::filesystem::path& file, std::optional<double> bpm_hint = {});

/// `measure_track`, after the decoding.
TrackFacts measure(audio::Features heard, std::optional<double> bpm_hint = {});

/// The beats of one stretch of a track, on the grid that most of those lie on. Without any, it has no grid.
TrackFacts part_of(const TrackFacts& facts, Interval stretch);

}  // namespace sengoku
