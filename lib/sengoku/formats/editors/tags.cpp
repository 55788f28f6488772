#include "sengoku/formats/editors/tags.hpp"

#include <bit>

namespace sengoku::editors {
namespace {

/// Whether the last byte is the first half of a Shift-JIS character, and not the end of a UTF-8 one.
bool ends_in_half_a_character(std::string_view text) {
  const auto from_end = [&](std::size_t count) -> unsigned char {
    return count < text.size() ? text[text.size() - 1 - count] : 0;
  };
  const unsigned char last = from_end(0);
  if (last >= 0xE0) return true;
  if (last < 0x81 || last > 0x9F) return false;
  int continuations = 1;
  while (continuations < 3 && std::countl_one(from_end(continuations)) == 1) ++continuations;
  return std::countl_one(from_end(continuations)) != continuations + 1;
}

/// A `\` that completes a Shift-JIS character escapes nothing.
bool is_escape(std::string_view text, std::size_t at) {
  return text[at] == '\\' && at + 1 < text.size() && !ends_in_half_a_character(text.substr(0, at));
}

}  // namespace

bool TagReader::find_mark() {
  for (; at_ < text_.size(); ++at_) {
    if (text_[at_] == '#' || text_[at_] == ';') return true;
    if (is_escape(text_, at_)) {
      ++at_;
    } else if (text_[at_] == '/' && text_[at_ + 1] == '/') {
      for (std::size_t at = at_; at < text_.size() && !ends_line(text_[at]); ++at) text_[at] = ' ';
    }
  }
  return false;
}

bool TagReader::first_on_line() const { return ends_line(text_[text_.find_last_not_of(" \t", at_ - 1)]); }

std::optional<Tag> TagReader::next() {
  while (find_mark() && text_[at_] != '#') ++at_;
  if (at_ == text_.size()) return std::nullopt;

  const std::size_t start = ++at_;
  while (find_mark() && text_[at_] == '#' && !first_on_line()) ++at_;
  Slice value{std::string_view(text_).substr(start, at_ - start), static_cast<Position>(start)};
  const Slice name = take_field(value).trimmed();
  return Tag{.name = name, .value = value, .cut_off = at_ == text_.size()};
}

Slice take_field(Slice& value) {
  std::size_t end = 0;
  while (end < value.text.size() && value.text[end] != ':') end += is_escape(value.text, end) ? 2 : 1;
  return value.take_before(end);
}

std::string plain_text(Slice field) {
  const std::string_view text = field.trimmed().text;
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (is_escape(text, at)) ++at;
    plain += text[at];
  }
  return plain;
}

}  // namespace sengoku::editors
