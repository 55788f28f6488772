// Rows and cells of delimited text, as spreadsheets save it.
#pragma once

#include <functional>
#include <span>
#include <string_view>

#include "sengoku/base/source.hpp"

namespace sengoku {

struct Row {
  std::span<const std::string_view> cells;  ///< Without quotes, or spaces around them.
  std::size_t position = 0;
};

/// Calls `each` for the rows of `text` from `start`. Returns the position of a row whose quotes are wrong, or
/// npos if there is none.
std::size_t read_table(std::string_view text, std::size_t start, char delimiter,
                       const std::function<void(const Row&)>& each);

/// One past the line's end.
std::size_t end_of_line(std::string_view text, std::size_t start);

}  // namespace sengoku
