// A play's hits against the windows: over the song, and as a histogram.
#pragma once

#include "sengoku/plays/play_report.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {

Html offsets_figure(const PlayReport& report, const TimeAxis& axis);
Html histogram_figure(const PlayReport& report, std::size_t most_bins);

}  // namespace sengoku::html
