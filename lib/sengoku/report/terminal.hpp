// Text for a terminal: users' bytes made harmless, colour, and aligned columns.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sengoku {

/// Valid UTF-8 on one line, with control characters written as escapes so that they control nothing.
std::string printable(std::string_view text);

/// The columns that printable text takes; a Japanese character takes two.
std::size_t display_width(std::string_view text);

enum class Tone { plain, strong, faint, good, doubtful, bad };

struct Style {
  bool colour = false;

  /// Makes the text printable too.
  std::string operator()(Tone tone, std::string_view text) const;
};

struct Cell {
  Cell(std::string_view content, Tone colour = Tone::plain) : text(printable(content)), tone(colour) {}
  Cell(const std::string& content, Tone colour = Tone::plain) : Cell(std::string_view(content), colour) {}
  Cell(const char* content, Tone colour = Tone::plain) : Cell(std::string_view(content), colour) {}

  std::string text;
  Tone tone;
};

using Cells = std::vector<Cell>;

/// `align` has '<' or '>' for each column, and its last stands for the rest. A cell wider than its column
/// pushes the rest along.
std::string table_row(const Cells& cells, const std::vector<std::size_t>& widths, std::string_view align,
                      Style style);

/// Each column as wide as its widest cell, and each line indented by two spaces.
std::string table(const std::vector<Cells>& rows, std::string_view align, Style style);

/// Cells for a table's first row.
Cells headings(const std::vector<std::string>& names);

}  // namespace sengoku
