// A track with a tick on every note, to hear the sync.
#pragma once

#include <filesystem>
#include <optional>
#include <ostream>
#include <span>
#include <string_view>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// Writes the track, or silence, with a tick that starts on the sample nearest to each of `times`
/// (ascending). A chord is one tick, a time before 0 has none, and a time past the track's end lengthens the
/// audio. `out` is empty, binary and seekable; `extension` is ".wav", ".flac" or ".ogg".
/// Throws `Error`, which names the track if that is at fault and no file otherwise.
void write_ticks(std::ostream& out, std::string_view extension,
                 const std::optional<std::filesystem::path>& track, std::span<const Seconds> times);

/// Whether `write_ticks` wrote this file, by its software tag. False if it cannot be read.
bool is_tick_track(const std::filesystem::path& file);

}  // namespace sengoku
