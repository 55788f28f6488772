// `NAME.chart.json`.
#pragma once

#include <string>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/chart.hpp"

namespace sengoku {

Chart parse_chart(const Source& source);

/// Throws `Error` if the grid puts a note past the limit of a play.
void require_playable(const Chart& chart, Grid grid, const Source& source);
Error past_the_limit(const Source& source, Position position, std::string_view what);

/// As each is written in a chart.
std::string note_json(const Note& note);
std::string waiver_json(const Waiver& waiver);

/// One note a line, with exact fractions. A `schema` is the path for editors to check it by.
std::string chart_json(const Chart& chart, std::string_view schema = {});

}  // namespace sengoku
