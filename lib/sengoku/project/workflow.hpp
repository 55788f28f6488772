// The checks as a GitHub Actions workflow.
#pragma once

#include "sengoku/base/source.hpp"

namespace sengoku {

/// What a project's logs are played on.
enum class Runs { model, lua, luau };

/// Named by its path in the project.
Source workflow_file(Runs runs);

}  // namespace sengoku
