// Reports as pages: each one self-contained file with inline SVG, no network and no script.
#pragma once

#include <span>
#include <string>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/players/simulation_report.hpp"
#include "sengoku/plays/play_report.hpp"
#include "sengoku/plays/playtest.hpp"
#include "sengoku/report/shortlist.hpp"

namespace sengoku {

/// Takes any number of plays, one at a time. All are counted, and those that most need a look are drawn.
class ReplayPage {
public:
  /// The report needs its timeline.
  void add(PlayReport report);

  /// `failures` are the files that could not be read.
  std::string html(std::span<const Finding> failures = {}, std::span<const ChartMisses> missed = {}) const;

private:
  Shortlist<PlayReport> plays_;
  std::size_t starved_ = 0;
  std::size_t failed_ = 0;
};

/// The same for charts.
class ValidatePage {
public:
  void add(ChartReport report);
  std::string html(std::span<const Finding> failures = {}) const;

private:
  Shortlist<ChartReport> charts_;
  std::size_t failed_ = 0;
};

/// The reports are in the order to show them in.
std::string simulate_html(std::span<const SimulationReport> reports, std::span<const Finding> failures = {});

}  // namespace sengoku
