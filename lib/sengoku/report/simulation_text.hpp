// `simulate`'s report.
#pragma once

#include <span>
#include <string>

#include "sengoku/players/simulation_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// One chart in full, or several as one table.
std::string simulation_text(std::span<const SimulationReport> reports, Style style);

}  // namespace sengoku
