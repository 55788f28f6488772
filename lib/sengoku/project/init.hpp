// The work of `init`.
#pragma once

#include <string>
#include <vector>

#include "sengoku/base/source.hpp"

namespace sengoku {

/// The JSON Schemas, named by their files.
std::vector<Source> schema_files();

/// Writes a new project, and returns its files' paths. If any of them exists, throws `Error` and writes
/// nothing.
std::vector<std::string> init_project(const std::string& folder);

}  // namespace sengoku
