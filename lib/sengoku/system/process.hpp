// Running another program.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sengoku/base/time.hpp"

namespace sengoku {

struct ProcessLimits {
  Seconds time = 0;
  std::size_t bytes = 0;  ///< Of its output, and on Linux of its memory.
};

struct ProcessRun {
  std::string output;  ///< Standard output, then standard error.
  std::string ending;  ///< "exited with status 1".
  bool timed_out = false;
};

/// Runs `program FILE`, without a shell, on a private temporary file that holds `script`. Throws `Error` if
/// it cannot be started.
ProcessRun run_script(const std::string& program, std::string_view script, ProcessLimits limits);

}  // namespace sengoku
