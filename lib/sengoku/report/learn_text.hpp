// `learn`'s report for a terminal.
#pragma once

#include "sengoku/learn/learn_report.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku {

std::string learn_text(const LearnReport& report, Style style);

}  // namespace sengoku
