// `validate`'s and `explain`'s results as JSON.
#pragma once

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/checks/check_page.hpp"

namespace sengoku {

std::string chart_report_json(const ChartReport& report);
std::string check_json(const CheckPage& check);

}  // namespace sengoku
