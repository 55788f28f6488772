// The text of a file, and places in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace sengoku {

/// A byte offset into a `Source`. Values remember one so that a finding can point back at them.
using Position = std::uint32_t;

inline constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";

/// What every parser takes: bytes, and the name to call them by in messages.
struct Source {
  std::string name;
  std::string text;
};

/// A position as people count it. Lines and columns (in characters) start at 1; line 0 means the whole file.
struct Place {
  std::string file;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string excerpt;    ///< The line, or the part of a long line around the position.
  std::size_t caret = 0;  ///< The position's byte within `excerpt`.
};

/// Turns positions into places, reading the text about once however many are asked for.
class Locator {
public:
  explicit Locator(const Source& source);
  Place at(std::size_t position);

private:
  struct Cursor {
    std::size_t position = 0;
    std::size_t line_start = 0;
    std::size_t line = 1;
    std::size_t column = 1;
  };

  Cursor advanced(Cursor cursor, std::size_t position) const;

  const Source* source_;
  std::vector<Cursor> marks_;  ///< At even steps through the text, as far as it has been read.
};

}  // namespace sengoku
