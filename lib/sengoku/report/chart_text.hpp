// `validate`'s report, a chart at a time.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

/// "waives overlap (2 findings) and autoplay (not run)"; empty for a chart with no waivers.
std::string waivers_summary(const ChartReport& report);

/// A finding about a game file that several charts share is shown and counted once, and so is what findings
/// rest on.
class ValidationText {
public:
  /// Without `every_finding`, a chart shows only the first few of each check.
  ValidationText(Style style, bool every_finding) : style_(style), every_finding_(every_finding) {}

  /// The chart's findings that no earlier chart had, errors first.
  std::vector<Finding> news(const ChartReport& report);

  /// Those findings, and lines that sum the chart up. `before` is the same chart without `--set`.
  std::string add(const ChartReport& report, const std::vector<Finding>& news,
                  const ChartReport* before = nullptr);

  std::string total(std::size_t unreadable, std::size_t passed_over) const;

private:
  struct Generated {
    std::set<std::string> folders;
    std::size_t charts = 0;
    std::size_t hidden = 0;
  };

  void count(const ChartReport& report, const ChartReport* before);
  std::string findings_text(const ChartReport& report, const std::vector<Finding>& findings);

  Style style_;
  bool every_finding_;
  std::set<std::string> seen_;
  std::set<std::string> premises_;
  std::set<std::string> footnotes_;
  Generated generated_;
  std::size_t charts_ = 0;
  std::size_t errors_ = 0;
  std::size_t warnings_ = 0;
  std::size_t unheard_ = 0;
  std::size_t starving_ = 0;
  int taps_wanted_ = 0;
  int holds_wanted_ = 0;
};

}  // namespace sengoku
