// Measuring a track's tempo, offset and drift.
#pragma once

#include <filesystem>
#include <optional>

#include "sengoku/audio/track.hpp"

namespace sengoku {

/// Decodes the file once, as a stream. A hint near half or double the tempo found chooses that octave, and
/// any other hint changes nothing. Safe to call from several threads. Throws `Error` if the file is
/// unreadable, truncated or longer than `limits::track`.
TrackFacts measure_track(const std::filesystem::path& file, std::optional<double> bpm_hint = {});

namespace audio {
struct Features;

/// `measure_track`, after the decoding.
TrackFacts measure(const Features& features, std::optional<double> bpm_hint = {});
}  // namespace audio

}  // namespace sengoku
