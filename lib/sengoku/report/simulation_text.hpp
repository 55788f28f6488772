// `simulate`'s report.
#pragma once

#include <string>

#include "sengoku/players/simulation_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

std::string simulation_text(const SimulationReport& report, Style style);
}  // namespace sengoku
