#include "sengoku/report/terminal.hpp"

#include <fmt/format.h>
#include <utf8proc.h>

#include <algorithm>
#include <array>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr utf8proc_int32_t invalid = -1;

/// Calls `each(code point, its bytes)`, with `invalid` for a byte that is not UTF-8.
void each_character(std::string_view text, auto&& each) {
  while (!text.empty()) {
    utf8proc_int32_t code = invalid;
    const auto size =
        utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &code);
    const std::string_view bytes = text.substr(0, std::max<utf8proc_ssize_t>(size, 1));
    each(code, bytes);
    text.remove_prefix(bytes.size());
  }
}

/// Controls, line separators, the marks that reorder text, and the two code points that XML forbids.
bool needs_escape(utf8proc_int32_t code) {
  return code < 0x20 || (code >= 0x7F && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

std::string painted(Style style, Tone tone, std::string text) {
  constexpr std::array<std::string_view, 6> codes{"", "1", "2", "1;32", "1;33", "1;31"};
  if (!style.colour || tone == Tone::plain || text.empty()) return text;
  return fmt::format("\x1b[{}m{}\x1b[0m", name_of(tone, codes), text);
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  each_character(text, [&](utf8proc_int32_t code, std::string_view bytes) {
    if (code == invalid) {
      shown += "\uFFFD";
    } else if (needs_escape(code)) {
      shown += code == '\n'  ? "\\n"
               : code < 0x80 ? fmt::format("\\x{:02x}", code)
                             : fmt::format("\\u{:04x}", code);
    } else {
      shown += bytes;
    }
  });
  return shown;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  each_character(text, [&](utf8proc_int32_t code, std::string_view) {
    width += code == invalid ? 1 : utf8proc_charwidth(code);
  });
  return width;
}

std::string Style::operator()(Tone tone, std::string_view text) const {
  return painted(*this, tone, printable(text));
}

std::string table_row(const Cells& cells, const std::vector<std::size_t>& widths, std::string_view align,
                      Style style) {
  std::string line;
  for (std::size_t i = 0; i < cells.size(); ++i) {
    const std::string gap(widths[i] - std::min(widths[i], display_width(cells[i].text)), ' ');
    const std::string text = painted(style, cells[i].tone, cells[i].text);
    line += (i == 0 ? "" : "  ") + (align[std::min(i, align.size() - 1)] == '>' ? gap + text : text + gap);
  }
  return line.erase(line.find_last_not_of(' ') + 1) + '\n';
}

std::string table(const std::vector<Cells>& rows, std::string_view align, Style style) {
  std::vector<std::size_t> widths;
  for (const Cells& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (std::size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], display_width(row[i].text));
  }
  std::string text;
  for (const Cells& row : rows) text += "  " + table_row(row, widths, align, style);
  return text;
}

Cells headings(const std::vector<std::string>& names) {
  Cells cells;
  for (const std::string& name : names) cells.emplace_back(name, Tone::faint);
  return cells;
}

}  // namespace sengoku
