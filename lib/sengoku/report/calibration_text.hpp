// `calibrate`'s report.
#pragma once

#include <string>

#include "sengoku/plays/calibration.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

std::string calibration_text(const CalibrationReport& report, Style style);

}  // namespace sengoku
