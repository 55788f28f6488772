// Results as JSON: each is one object on one line, in ASCII, with its numbers unrounded.
#pragma once

#include <string>

#include "sengoku/core/calibration.hpp"
#include "sengoku/core/chart_report.hpp"
#include "sengoku/core/play_report.hpp"
#include "sengoku/core/rule.hpp"
#include "sengoku/core/simulation_report.hpp"
#include "sengoku/core/test_report.hpp"

namespace sengoku {

std::string play_json(const PlayReport& report, bool with_notes);
std::string chart_report_json(const ChartReport& report);
std::string tempo_json(const std::string& file, const TrackFacts& facts, const TempoVerdict& verdict);
std::string test_json(const TestReport& report);
std::string mutation_json(const MutationReport& report);
std::string calibration_json(const CalibrationReport& report);
std::string rules_json(const GameFile& game);
std::string rule_json(const RulePage& rule);

/// A line for each frame rate.
std::string simulation_json(const SimulationReport& report);

/// For a file that could not be read.
std::string failure_json(const std::string& file, const Finding& failure);

}  // namespace sengoku
