#pragma once

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// The result that a log is expected to give, and what it was made with.
struct Golden {
  Record result;
  Fingerprint chart;
  std::vector<Assignment> settings;
};

}  // namespace sengoku
