// A piece of a file that remembers where it came from, and what the importers say about such pieces.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/base/source.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku::editors {

constexpr bool ends_line(char byte) { return byte == '\n' || byte == '\r'; }
constexpr bool is_space(char byte) { return byte == ' ' || byte == '\t' || ends_line(byte); }

struct Slice {
  std::string_view text;
  Position position = 0;

  bool empty() const { return text.empty(); }
  bool is(std::string_view word) const { return same_word(text, word); }

  void skip(std::size_t count) {
    count = std::min(count, text.size());
    text.remove_prefix(count);
    position += static_cast<Position>(count);
  }

  Slice trimmed() const {
    const std::string_view inner = sengoku::trimmed(text);
    return {inner, position + static_cast<Position>(inner.data() - text.data())};
  }

  /// Takes off what comes before byte `end`, and drops that byte. Past the end, takes everything.
  Slice take_before(std::size_t end) {
    const Slice taken{text.substr(0, end), position};
    skip(taken.text.size() + 1);
    return taken;
  }

  Slice take_until(char separator) { return take_before(std::ranges::find(text, separator) - text.begin()); }

  /// Takes off the next line that is not blank, trimmed. Empty if there is none.
  Slice take_line() {
    Slice line;
    while (line.empty() && !empty()) {
      // Two quick searches, kept short so that a file with no \n at all still takes linear time.
      const std::string_view start = text.substr(0, 256);
      const std::size_t feed = start.find('\n');
      const std::size_t end = std::min(feed, start.substr(0, feed).find('\r'));
      line = take_before(end != std::string_view::npos ? end : text.find_first_of("\r\n")).trimmed();
    }
    return line;
  }

  /// The whole slice as a finite decimal; spaces around it are fine.
  std::optional<double> number() const;

  /// In quotes, and cut short if it is long.
  std::string quoted() const { return in_quotes(trimmed().text); }
};

/// Says that `slice`, which should be `what`, cannot be read as a number.
Finding not_a_number(Slice slice, std::string_view what);

/// The slice's number. Throws `Error` if it is not one.
double number_in(const Source& source, Slice slice, std::string_view what);

/// The refusal of a chart whose timing does `what`.
Finding not_one_tempo(Position position, std::string_view what);

/// The error for the first note past `limits::notes`.
Error too_many_notes(const Source& source, Position position);

/// How often one thing happened in a chart, and where first.
class Occurrences {
public:
  void add(Position position) {
    if (count_++ == 0) first_ = position;
  }

  /// If it happened, adds a warning such as "left out" "3 mines" ", which the game does not have".
  void report(std::vector<Finding>& remarks, std::string_view verb, std::string_view noun,
              std::string_view rest, std::string_view help) const;

private:
  std::size_t count_ = 0;
  Position first_ = 0;
};

}  // namespace sengoku::editors
