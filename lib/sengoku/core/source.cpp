#include "sengoku/core/source.hpp"

#include <algorithm>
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

Locator::Cursor Locator::advanced(Cursor cursor, std::size_t position) const {
  const std::string& text = source_->text;
  for (; cursor.position < position; ++cursor.position) {
    const char byte = text[cursor.position];
    if (byte == '\n' || (byte == '\r' && text[cursor.position + 1] != '\n')) {
      ++cursor.line;
      cursor.column = 1;
      cursor.line_start = cursor.position + 1;
    } else if (!continues_character(byte)) {
      ++cursor.column;
    }
  }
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
