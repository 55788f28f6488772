#pragma once

#include <doctest/doctest.h>

#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"

namespace sengoku::testing {

/// "line:column: message; help" of the `Error` that the call throws, or "accepted".
inline std::string refusal_of(auto&& call) {
  try {
    call();
    return "accepted";
  } catch (const Error& error) {
    const Finding& finding = error.finding();
    return std::to_string(finding.place.line) + ":" + std::to_string(finding.place.column) + ": " +
           finding.message + "; " + finding.help;
  }
}

inline void check_contains(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "'", part, "' is not in: ", text);
}

/// Each case is a file's text, and a part of what `parse` must say of it.
inline void check_refusals(auto&& parse, const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& each : cases)
    check_contains(refusal_of([&] { parse(Source{"file", each.first}); }), each.second);
}

}  // namespace sengoku::testing
