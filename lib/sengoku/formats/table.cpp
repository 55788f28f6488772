#include "sengoku/formats/table.hpp"

#include <csv.h>

#include <memory>
#include <utility>
#include <vector>

#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

/// Collects one row. The callbacks do no more, because an exception must not cross libcsv.
struct Collector {
  std::string bytes;
  std::vector<std::size_t> ends;
  std::vector<std::string_view> cells;
  bool complete = false;

  static void on_cell(void* cell, std::size_t size, void* self) {
    auto& row = *static_cast<Collector*>(self);
    row.bytes.append(static_cast<const char*>(cell), size);
    row.ends.push_back(row.bytes.size());
  }

  static void on_row(int /*terminator*/, void* self) { static_cast<Collector*>(self)->complete = true; }

  void deliver(std::size_t position, const std::function<void(const Row&)>& each) {
    cells.clear();
    std::size_t start = 0;
    for (const std::size_t end : ends) {
      cells.push_back(trimmed({bytes.data() + start, end - start}));
      start = end;
    }
    each({.cells = cells, .position = position});
    bytes.clear();
    ends.clear();
    complete = false;
  }
};

}  // namespace

std::size_t end_of_line(std::string_view text, std::size_t start) {
  while (start < text.size() && text[start] != '\n' && text[start] != '\r') ++start;
  return std::min(start + 1, text.size());
}

std::size_t read_table(std::string_view text, std::size_t start, char delimiter,
                       const std::function<void(const Row&)>& each) {
  csv_parser parser{};
  // Strict, or a stray quote would swallow the rows after it.
  csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI | CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> owner(&parser, &csv_free);
  csv_set_delim(&parser, delimiter);
  csv_set_blk_size(&parser, std::max<std::size_t>(128, (text.size() - start) / 64));
  Collector row;
  // A line at a time, so that each row knows where it starts.
  for (std::size_t line = start; line < text.size();) {
    const std::size_t size = end_of_line(text, line) - line;
    if (csv_parse(&parser, &text[line], size, Collector::on_cell, Collector::on_row, &row) != size)
      return start;
    line += size;
    if (row.complete) row.deliver(std::exchange(start, line), each);
  }
  if (csv_fini(&parser, Collector::on_cell, Collector::on_row, &row) != 0) return start;
  if (row.complete) row.deliver(start, each);
  return std::string_view::npos;
}

}  // namespace sengoku
