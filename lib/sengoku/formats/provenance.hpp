// What an imported chart records of its source, and what can be told from that later.
#pragma once

#include <string>

#include "sengoku/game/chart.hpp"

namespace sengoku {

/// A hash of all that a chart says, except where it came from.
std::string chart_hash(const Chart& chart);

/// Whether a chart's file, which has been parsed as `chart`, holds only what `chart_json` would write. Layout
/// does not count; comments and `meta` do.
bool is_plain_chart(const Chart& chart, const Source& file);

/// Whether it is still as `import` wrote it.
bool is_unedited_import(const Chart& chart, const Source& file);

}  // namespace sengoku
