// JSON Schemas for editors. They check a file's shape; the parsers also check its sense.
#pragma once

#include <string>

#include "sengoku/base/names.hpp"

namespace sengoku {

/// `rules` are the names of the validation rules.
std::string game_schema(Names rules);
std::string chart_schema(Names rules);
std::string replay_schema();

}  // namespace sengoku
