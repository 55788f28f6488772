// `validate`'s report, a chart at a time.
#pragma once

#include <set>
#include <string>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// A finding about a game file that several charts share is shown and counted once.
class ValidationText {
public:
  ValidationText(Style style, bool github) : style_(style), github_(github) {}

  /// The chart's findings, and a line that sums it up.
  std::string add(const ChartReport& report);
  std::string total(std::size_t unreadable) const;

private:
  bool is_new(const ChartReport& report, const Finding& finding);

  Style style_;
  bool github_;
  std::set<std::string> seen_;
  std::size_t charts_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::size_t unheard_ = 0;
};

}  // namespace sengoku
