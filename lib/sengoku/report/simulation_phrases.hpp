// Simulations in words, shared by the text report and the page.
#pragma once

#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sengoku/players/simulation_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// Where a changed setting moved a figure, it reads "before -> after".
using Table = std::vector<Cells>;

/// The mean and percentiles of each figure, at the frame rate with this number.
Table figures_table(const SimulationReport& report, std::size_t rate);

/// How the plays end at that frame rate: the duel, the pool and the hardest section.
Table outcomes_table(const SimulationReport& report, std::size_t rate);

/// A row for each frame rate.
Table rates_table(const SimulationReport& report);

/// A row for each chart and frame rate.
Table charts_table(std::span<const SimulationReport> reports);

/// The file, and an editor's difficulty.
std::string chart_name(const SimulationReport& report);

/// Who played, on what and how often: each a name and its text.
std::vector<std::pair<std::string, std::string>> simulation_facts(const SimulationReport& report);

}  // namespace sengoku
