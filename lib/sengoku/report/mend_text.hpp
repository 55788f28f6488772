// What `validate --fix` did, or would do.
#pragma once

#include <string>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// A line for each change, and the diff if there is one. For a report that has a `fix`.
std::string mends_text(const ChartReport& report, Style style);

/// "fixed with 14 changes, keeping 99.8% of the notes"; empty if there is nothing to change.
std::string fix_summary(const ChartReport& report);

}  // namespace sengoku
