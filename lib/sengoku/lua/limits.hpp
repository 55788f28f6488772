#pragma once

#include <cstddef>

#include "sengoku/base/time.hpp"

namespace sengoku {

/// What a project's Lua may use.
struct LuaLimits {
  Seconds stall = 5;  ///< Without returning to sengoku.
  std::size_t megabytes = 256;
};

}  // namespace sengoku
