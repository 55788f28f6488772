// Writing results by the names that reports, goldens and `observed` share.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/formats/json_text.hpp"
#include "sengoku/game/record.hpp"

namespace sengoku {

/// Keys of the JSON report that are not results. `observed` may have them, so that a report can be pasted in.
inline constexpr std::array<std::string_view, 4> report_only_keys{"file", "warnings", "failedGates", "trace"};

/// Every total, with a value of its type; `Null` stands for a number that may be null.
const std::vector<Fact>& fact_shapes();

/// The members of an object, with `separator` between them and each group as an object.
std::string facts_json(std::span<const Fact> facts, std::string_view separator);

/// The same for a game's figures.
std::string figures_json(std::span<const Figure> figures, std::string_view separator,
                         Escape escape = Escape::controls);

}  // namespace sengoku
