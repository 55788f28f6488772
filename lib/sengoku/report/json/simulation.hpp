// `simulate`'s results as JSON.
#pragma once

#include "sengoku/players/simulation_report.hpp"

namespace sengoku {

/// A line for each frame rate.
std::string simulation_json(const SimulationReport& report);

}  // namespace sengoku
