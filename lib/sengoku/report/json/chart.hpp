// `validate`'s and `explain`'s results as JSON.
#pragma once

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/checks/check_page.hpp"

namespace sengoku {

/// `before` is the same chart without `--set`.
std::string chart_report_json(const ChartReport& report, const ChartReport* before = nullptr);
std::string check_json(const CheckPage& check);

}  // namespace sengoku
