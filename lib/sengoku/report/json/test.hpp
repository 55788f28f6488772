// `test`'s results as JSON.
#pragma once

#include "sengoku/regress/test_report.hpp"

namespace sengoku {

std::string test_json(const TestReport& report);
std::string mutation_json(const MutationReport& report);

}  // namespace sengoku
