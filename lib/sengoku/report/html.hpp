// Reports as pages: each one self-contained file with inline SVG, no network and no script.
#pragma once

#include <span>
#include <string>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/players/simulation_report.hpp"
#include "sengoku/plays/play_report.hpp"
#include "sengoku/report/shortlist.hpp"

namespace sengoku {

/// Takes any number of plays, one at a time. All are counted, and those that most need a look are drawn.
class ReplayPage {
public:
  /// The report needs its timeline.
  void add(PlayReport report);

  /// `failures` are the files that could not be read.
  std::string html(std::span<const Finding> failures = {}) const;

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

template <class Page, class Report>
std::string page_of_all(std::span<const Report> reports, std::span<const Finding> failures) {
  Page page;
  for (const Report& report : reports) page.add(report);
  return page.html(failures);
}

inline std::string replay_html(std::span<const PlayReport> reports, std::span<const Finding> failures) {
  return page_of_all<ReplayPage>(reports, failures);
}

inline std::string validate_html(std::span<const ChartReport> reports, std::span<const Finding> failures) {
  return page_of_all<ValidatePage>(reports, failures);
}

/// The reports are in the order to show them in.
std::string simulate_html(std::span<const SimulationReport> reports, std::span<const Finding> failures = {});

}  // namespace sengoku
