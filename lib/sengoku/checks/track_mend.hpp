// How to bring a steady track and a stage together: by changing the track, or by writing the stage.
#pragma once

#include <string>

#include "sengoku/audio/track.hpp"

namespace sengoku {

/// What puts a track on `stage`, if `own` is its grid. A tempo near half or twice the stage's stays so.
Retiming retiming(Grid own, Grid stage);

/// "speed the track up by a ratio of 1.006944, and trim 12 ms from its start".
std::string retiming_text(const Retiming& change);

/// An ffmpeg command for a POSIX shell, which writes the changed track beside `file`.
std::string retiming_command(const Retiming& change, const std::string& file);

/// The grid with the fewest decimals that the measurement cannot tell from the track's own, which it must
/// have.
Grid simplest_grid(const TrackFacts& facts);

}  // namespace sengoku
