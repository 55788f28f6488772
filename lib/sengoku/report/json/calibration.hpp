// `calibrate`'s results as JSON.
#pragma once

#include "sengoku/plays/calibration.hpp"

namespace sengoku {

std::string calibration_json(const CalibrationReport& report);

}  // namespace sengoku
