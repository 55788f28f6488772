// Rows and cells of delimited text, as spreadsheets save it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "sengoku/base/source.hpp"

namespace sengoku {

struct Row {
  std::span<const std::string_view> cells;  ///< Without quotes, or spaces around them.
  std::size_t position = 0;
};

/// Reads rows one at a time, from a position in a file. Throws `Error` for a row past the limit.
class TableReader {
public:
  TableReader(const Source& source, std::size_t start, char delimiter);
  ~TableReader();

  /// Nothing at the end of the file, or at a row whose quotes are wrong. The cells last until the next call.
  std::optional<Row> next(std::size_t most_lines = std::string_view::npos);

  /// The line on which the next row starts, as it is written, without its end.
  std::string_view next_line() const;
  void skip_line();

  std::size_t position() const { return position_; }
  bool at_end() const { return position_ == source_.text.size(); }

private:
  struct Parser;

  std::size_t end_of(std::size_t line) const;

  const Source& source_;
  std::size_t position_;
  std::unique_ptr<Parser> parser_;
};

}  // namespace sengoku
