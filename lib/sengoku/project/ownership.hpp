// Telling our own outputs from files that somebody made.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace sengoku {

/// What a command is writing.
enum class Output { page, junit, witness, play, chart, lua, ticks, golden };

/// Why an output of that kind must not replace `file`, which exists; empty if it may. A chart or a play is
/// judged by the `text` that would replace it, and passes while that is not known.
std::string why_not_replace(Output kind, const std::string& file, std::optional<std::string_view> text);

}  // namespace sengoku
