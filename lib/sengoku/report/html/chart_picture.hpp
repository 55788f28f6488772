// A chart drawn as music is written: four lanes from left to right, four bars to a stave.
#pragma once

#include <span>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/report/html/finding_list.hpp"

namespace sengoku::html {

/// Marks the findings that have a beat. If the staves are too few, the first findings get them first.
Html chart_picture(const ChartReport& report, std::span<Listed> findings, std::size_t most_staves);

}  // namespace sengoku::html
