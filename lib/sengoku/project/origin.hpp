// Comparing an imported chart with the editor's file that it came from.
#pragma once

#include <optional>
#include <string>

#include "sengoku/base/finding.hpp"
#include "sengoku/formats/editor.hpp"
#include "sengoku/project/disk.hpp"

namespace sengoku {

struct Staleness {
  bool unknown = false;  ///< The editor's file is not there, so nothing could be compared.
  bool edited = false;   ///< The chart has been changed by hand too, so importing again would lose that.
  Finding finding;       ///< With a message, a help and a position in the chart.
};

/// The path of the editor's file that a chart records; empty if it records none.
std::string source_of(const Chart& chart, const std::string& chart_file);

/// Nothing if the chart records no source, or is up to date with it. `chart` is as `file` was parsed.
std::optional<Staleness> staleness(Disk& disk, const Chart& chart, const Source& file);

/// The difficulty that a chart records, of those that its source has now. Throws `Error` if it has gone or
/// cannot be imported.
const Difficulty& recorded_difficulty(const std::vector<Difficulty>& all, const std::string& editor_file,
                                      const ChartSource& source);

}  // namespace sengoku
