// What a play's frames went through: the pool, the clock and health.
#pragma once

#include "sengoku/plays/play_report.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {

Html demand_figure(const PlayReport& report, const TimeAxis& axis);
Html clock_figure(const PlayReport& report, const TimeAxis& axis);
Html health_figure(const PlayReport& report, const TimeAxis& axis);

}  // namespace sengoku::html
