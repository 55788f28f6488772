#include "sengoku/base/source.hpp"

#include <algorithm>
#include <functional>
#include <string_view>

namespace sengoku {
namespace {

constexpr std::size_t mark_step = 1024;
constexpr std::size_t excerpt_before = 60;
constexpr std::size_t excerpt_after = 100;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

Locator::Locator(const Source& source) : source_(&source) {
  const std::size_t start = source.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  marks_.push_back({.position = start, .line_start = start});
}

/// By at most `mark_step`. Counted without branches, so that it vectorises.
Locator::Cursor Locator::advanced(Cursor cursor, std::size_t position) const {
  const char* text = source_->text.c_str();
  const auto ends_line = [text](std::size_t at) {
    return static_cast<int>(text[at] == '\n') |
           (static_cast<int>(text[at] == '\r') & static_cast<int>(text[at + 1] != '\n'));
  };
  std::uint16_t lines = 0;
  for (std::size_t at = cursor.position; at < position; ++at)
    lines += static_cast<std::uint16_t>(ends_line(at));
  if (lines > 0) {
    std::size_t start = position;
    while (ends_line(start - 1) == 0) --start;
    cursor = {.position = start, .line_start = start, .line = cursor.line + lines};
  }
  cursor.column += std::count_if(text + cursor.position, text + position, std::not_fn(continues_character));
  cursor.position = position;
  return cursor;
}

Place Locator::at(std::size_t position) {
  const std::string_view text = source_->text;
  position = std::clamp(position, marks_.front().position, text.size());
  while (marks_.size() <= position / mark_step)
    marks_.push_back(advanced(marks_.back(), marks_.size() * mark_step));
  const Cursor cursor = advanced(marks_[position / mark_step], position);

  std::size_t first = position - std::min(position - cursor.line_start, excerpt_before);
  while (first < position && continues_character(text[first])) ++first;
  const std::string_view rest = text.substr(position, excerpt_after);
  std::size_t last = position + std::min(rest.size(), rest.find_first_of("\r\n"));
  while (last > position && last < text.size() && continues_character(text[last])) --last;
  return {.file = source_->name,
          .line = cursor.line,
          .column = cursor.column,
          .excerpt = std::string(text.substr(first, last - first)),
          .caret = position - first};
}

}  // namespace sengoku
