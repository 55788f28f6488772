#pragma once

#include "sengoku/core/log.hpp"
#include "sengoku/core/song.hpp"

namespace sengoku {

/// The result that a log is expected to give, and what it was made with.
struct Golden {
  Record result;
  Fingerprint chart;
  std::vector<Assignment> settings;
};

}  // namespace sengoku
