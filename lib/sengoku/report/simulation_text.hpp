// `simulate`'s and `calibrate`'s reports.
#pragma once

#include <string>

#include "sengoku/core/calibration.hpp"
#include "sengoku/core/simulation_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

std::string simulation_text(const SimulationReport& report, Style style);
std::string calibration_text(const CalibrationReport& report, Style style);

}  // namespace sengoku
