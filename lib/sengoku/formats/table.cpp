#include "sengoku/formats/table.hpp"

#include <csv.h>

#include <algorithm>
#include <utility>
#include <vector>

#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

constexpr std::size_t longest_row = 1 << 20;
constexpr std::size_t buffer_step = 4096;

}  // namespace

/// Collects one row. The callbacks do no more, because an exception must not cross libcsv.
struct TableReader::Parser {
  csv_parser csv{};
  std::string bytes;
  std::vector<std::size_t> ends;
  std::vector<std::string_view> cells;
  bool complete = false;

  static void on_cell(void* cell, std::size_t size, void* self) {
    auto& row = *static_cast<Parser*>(self);
    row.bytes.append(static_cast<const char*>(cell), size);
    row.ends.push_back(row.bytes.size());
  }

  static void on_row(int /*terminator*/, void* self) { static_cast<Parser*>(self)->complete = true; }

  void begin_row() {
    bytes.clear();
    ends.clear();
    cells.clear();
    complete = false;
  }

  bool feed(std::string_view line) {
    return csv_parse(&csv, line.data(), line.size(), on_cell, on_row, this) == line.size();
  }

  bool finish() { return csv_fini(&csv, on_cell, on_row, this) == 0; }

  std::span<const std::string_view> row() {
    std::size_t start = 0;
    for (const std::size_t end : ends) {
      cells.push_back(trimmed({bytes.data() + start, end - start}));
      start = end;
    }
    return cells;
  }
};

TableReader::TableReader(const Source& source, std::size_t start, char delimiter)
    : source_(source), position_(start), parser_(std::make_unique<Parser>()) {
  // Strict, or a stray quote would swallow the rows after it.
  csv_init(&parser_->csv, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  csv_set_delim(&parser_->csv, delimiter);
  csv_set_blk_size(&parser_->csv, buffer_step);
}

TableReader::~TableReader() { csv_free(&parser_->csv); }

/// The end of a line in the next row.
std::size_t TableReader::end_of(std::size_t line) const {
  const std::string_view text = std::string_view(source_.text).substr(0, position_ + longest_row + 1);
  while (line < text.size() && text[line] != '\n' && text[line] != '\r') ++line;
  if (line - position_ <= longest_row) return line;
  throw Error(source_, position_, "this row is longer than the limit of 1 MiB",
              "look for a quote that is not closed");
}

std::string_view TableReader::next_line() const {
  return std::string_view(source_.text).substr(position_, end_of(position_) - position_);
}

void TableReader::skip_line() { position_ = std::min(end_of(position_) + 1, source_.text.size()); }

std::optional<Row> TableReader::next(std::size_t most_lines) {
  if (at_end()) return std::nullopt;
  const std::string_view text = source_.text;
  parser_->begin_row();
  std::size_t line = position_;
  while (!parser_->complete && line < text.size()) {
    const std::string_view whole = text.substr(line, end_of(line) + 1 - line);
    if (most_lines-- == 0 || !parser_->feed(whole)) return std::nullopt;
    line += whole.size();
  }
  if (!parser_->complete && !parser_->finish()) return std::nullopt;
  return Row{.cells = parser_->row(), .position = std::exchange(position_, line)};
}

}  // namespace sengoku
