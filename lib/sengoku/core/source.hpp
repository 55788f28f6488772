// The text of a file, and places in it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

namespace sengoku {

/// A byte offset into a `Source`. Values remember one so that a finding can point back at them.
using Position = std::uint32_t;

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

/// Turns positions into places. Asked in ascending order, it reads the text once.
class Locator {
public:
  explicit Locator(const Source& source) : source_(&source) {}
  Place at(std::size_t position);

private:
  const Source* source_;
  std::size_t position_ = 0;
  std::size_t line_start_ = 0;
  std::size_t line_ = 1;
  std::size_t column_ = 1;
};

}  // namespace sengoku
