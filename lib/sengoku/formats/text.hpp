// What every reader asks of its bytes.
#pragma once

#include <optional>
#include <string_view>

#include "sengoku/base/finding.hpp"

namespace sengoku {

Error file_too_large(const std::string& file);

/// Throws `Error` for a file that is too large, is UTF-16, or is not text.
void require_text(const Source& source);

/// ".json", ".osu", ".ssc", ".sm" or ".csv", for text that came with no name.
std::string_view likely_ending(std::string_view text);

/// Without the spaces, tabs and line ends around it. No-break spaces and the full-width ones of Japanese
/// input count.
inline std::string_view trimmed(std::string_view text) {
  const auto is_plain = [](char byte) { return byte > ' ' && byte <= '~'; };
  for (std::size_t size = 0; size != text.size() && !text.empty();) {
    if (is_plain(text.front()) && is_plain(text.back())) break;
    size = text.size();
    for (const std::string_view blank : {" ", "\t", "\r", "\n", "\xC2\xA0", "\xE3\x80\x80"}) {
      while (text.starts_with(blank)) text.remove_prefix(blank.size());
      while (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

/// The whole text as one finite number, with a point for its decimal mark.
std::optional<double> parse_decimal(std::string_view text);

/// "16", "16.5", "67/4", "16+1/3", "17-1/3" or "16 1/3", with any spaces around the signs.
std::optional<Beats> parse_beats(std::string_view text);

}  // namespace sengoku
