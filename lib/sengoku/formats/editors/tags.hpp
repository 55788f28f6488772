// The syntax that .sm and .ssc share: `#NAME:field:field;`, with `//` comments and `\` escapes.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sengoku/formats/editors/slice.hpp"

namespace sengoku::editors {

struct Tag {
  Slice name;
  Slice value;           ///< All of its fields, still escaped. Comments have become spaces.
  bool cut_off = false;  ///< The file ended before its `;`.
};

/// The tags point into the reader.
class TagReader {
public:
  explicit TagReader(std::string_view text) : text_(text) {}
  std::optional<Tag> next();

private:
  /// Moves to the next `#` or `;` that is neither escaped nor in a comment. False at the end of the text.
  bool find_mark();
  bool first_on_line() const;

  std::string text_;
  std::size_t at_ = 0;
};

/// Takes off what comes before the first `:` that is not escaped.
Slice take_field(Slice& value);

/// Trimmed, and without its escapes.
std::string plain_text(Slice field);

}  // namespace sengoku::editors
