// The work of `export`.
#pragma once

#include <string>

#include "sengoku/project/workspace.hpp"

namespace sengoku {

/// By `out`'s ending: a Lua table, or the track with a tick on every note.
void export_song(Workspace& workspace, const LoadedSong& song, const std::string& out);

/// Why the Lua file `out` is not what `export_song` would write; nothing if it is.
std::optional<Finding> stale_export(const LoadedSong& song, const std::string& out);

}  // namespace sengoku
