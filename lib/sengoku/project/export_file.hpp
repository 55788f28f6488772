// The work of `export`.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/project/files.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

/// By `out`'s ending: a Lua table, or the track with a tick on every note. "-" takes the table.
void export_song(Workspace& workspace, const LoadedSong& song, const std::string& out);

/// Why the Lua file `out` is not what `export_song` would write; nothing if it is.
std::optional<Finding> stale_export(const LoadedSong& song, const std::string& out);

/// NAME.lua beside the chart. With a `folder` it goes there instead, as deep as the chart is below the one of
/// `paths` that it was found in.
std::string export_name(const std::string& chart, std::span<const std::string> paths,
                        const std::string& folder);

/// The exports in a listing's folders that are none of `expected`, and so have lost their charts.
std::vector<std::string> orphan_exports(const Listing& listing, std::span<const std::string> expected);

}  // namespace sengoku
