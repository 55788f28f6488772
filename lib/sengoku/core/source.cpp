#include "sengoku/core/source.hpp"

#include <algorithm>
#include <string_view>

namespace sengoku {
namespace {

constexpr std::size_t excerpt_before = 60;
constexpr std::size_t excerpt_after = 100;

bool continues_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0) == 0x80; }

}  // namespace

Place Locator::at(std::size_t position) {
  const std::string_view text = source_->text;
  position = std::min(position, text.size());
  if (position < position_) *this = Locator(*source_);
  if (position_ == 0 && position >= 3 && text.starts_with("\xEF\xBB\xBF")) position_ = line_start_ = 3;
  for (; position_ < position; ++position_) {
    const char byte = text[position_];
    if (byte == '\n' || (byte == '\r' && text.substr(position_ + 1, 1) != "\n")) {
      ++line_;
      column_ = 1;
      line_start_ = position_ + 1;
    } else if (!continues_character(byte)) {
      ++column_;
    }
  }

  std::size_t first = position - std::min(position - line_start_, excerpt_before);
  while (first < position && continues_character(text[first])) ++first;
  const std::string_view rest = text.substr(position, excerpt_after);
  std::size_t last = position + std::min(rest.size(), rest.find_first_of("\r\n"));
  while (last > position && last < text.size() && continues_character(text[last])) --last;
  return {.file = source_->name,
          .line = line_,
          .column = column_,
          .excerpt = std::string(text.substr(first, last - first)),
          .caret = position - first};
}

}  // namespace sengoku
