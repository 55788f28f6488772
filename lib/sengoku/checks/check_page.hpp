#pragma once

#include <string_view>

#include "sengoku/base/finding.hpp"

namespace sengoku {

/// A validation rule as users know it.
struct CheckPage {
  std::string_view name;
  Severity severity = Severity::error;  ///< Unless `sengoku.json` sets another.
  std::string_view summary;
  std::string_view why;
  std::string_view mend;
};

}  // namespace sengoku
