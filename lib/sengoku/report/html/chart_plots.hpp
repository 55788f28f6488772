// What a chart asks of a player, of the pool and of its track. Each needs a report that has a bound.
#pragma once

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {

/// With the findings that have a beat.
Html density_figure(const ChartReport& report, const TimeAxis& axis);
Html bound_figure(const ChartReport& report, const TimeAxis& axis);
Html drift_figure(const ChartReport& report, const TimeAxis& axis);

}  // namespace sengoku::html
