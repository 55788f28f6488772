// What every reader asks of its bytes.
#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

#include "sengoku/base/finding.hpp"

namespace sengoku {

Error file_too_large(const std::string& file);

/// Throws `Error` for a file that is too large, is UTF-16, or is not text.
void require_text(const Source& source);

/// The whole text as one finite number, with a point for its decimal mark.
inline std::optional<double> parse_decimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

/// "16", "16.5", "67/4", "16+1/3", "17-1/3" or "16 1/3", with any spaces around the signs.
std::optional<Beats> parse_beats(std::string_view text);

}  // namespace sengoku
