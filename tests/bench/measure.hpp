// Timing two things side by side, and printing their ratio as a row of a Markdown table.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "support/sandbox.hpp"

namespace sengoku::bench {

using Arguments = std::vector<std::string>;

/// Does some work, and returns what it cost in seconds.
using Timed = std::function<double()>;

/// CPU time of a call.
Timed call(std::function<void()> work);

/// CPU or wall time of a process, with its output thrown away. Throws if it cannot run.
Timed cpu(Arguments command);
Timed wall(Arguments command);

/// Takes turns between the two for a while, and compares the best run of each.
void compare(const std::string& work, const Timed& ours, const std::string& baseline, const Timed& theirs);

void report_memory(const std::string& work, const Arguments& command, const testing::Sandbox& sandbox);
void report_bytes_read(const std::string& work, const Arguments& ours, const std::string& baseline,
                       const Arguments& theirs);

// One for each file beside this.
void library(const testing::Sandbox& sandbox);
void logs(const testing::Sandbox& sandbox);
void charts(const testing::Sandbox& sandbox);
void tracks(const testing::Sandbox& sandbox);
void lua(const testing::Sandbox& sandbox);

}  // namespace sengoku::bench
