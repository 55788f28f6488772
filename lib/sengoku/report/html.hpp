// Reports as pages: each one self-contained file with inline SVG, no network and no script.
#pragma once

#include <span>
#include <string>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/players/simulation_report.hpp"
#include "sengoku/plays/play_report.hpp"

namespace sengoku {

/// The reports need their timelines. `failures` are the files that could not be read.
std::string replay_html(std::span<const PlayReport> reports, std::span<const Finding> failures);
std::string validate_html(std::span<const ChartReport> reports, std::span<const Finding> failures);
std::string simulate_html(const SimulationReport& report);

}  // namespace sengoku
