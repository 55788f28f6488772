// `replay`'s results as JSON.
#pragma once

#include <functional>
#include <string_view>

#include "sengoku/plays/play_report.hpp"

namespace sengoku {

/// One line, given to `write` in pieces, since a trace may be far larger than its log. `before` is the same
/// play without `--set`.
void write_play_json(const PlayReport& report, bool with_notes,
                     const std::function<void(std::string_view)>& write, const PlayReport* before = nullptr);

}  // namespace sengoku
