// `learn`'s results as JSON.
#pragma once

#include "sengoku/learn/learn_report.hpp"

namespace sengoku {

std::string learn_json(const LearnReport& report);

}  // namespace sengoku
