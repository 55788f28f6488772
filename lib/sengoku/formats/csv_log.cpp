// A log's inputs from a spreadsheet.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/log.hpp"
#include "sengoku/formats/table.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

/// The header is looked for until both of these are past.
constexpr std::size_t header_search_bytes = 1 << 16;
constexpr std::size_t header_search_lines = 32;
constexpr std::size_t most_header_lines = 64;
constexpr std::size_t longest_remark_sign = 32;  ///< With any spaces before it.
constexpr std::size_t none = std::string_view::npos;

constexpr auto press_words =
    std::to_array<std::string_view>({"press", "pressed", "down", "keydown", "key_down"});
constexpr auto release_words =
    std::to_array<std::string_view>({"release", "released", "up", "keyup", "key_up"});
constexpr auto pause_words = std::to_array<std::string_view>({"pause", "paused"});
constexpr auto resume_words = std::to_array<std::string_view>({"resume", "resumed", "unpause"});
constexpr auto spreadsheet_errors = std::to_array<std::string_view>(
    {"#N/A", "#VALUE!", "#REF!", "#DIV/0!", "#NAME?", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!", "#CALC!"});
constexpr auto false_words = std::to_array<std::string_view>({"0", "false", "no"});

bool is_among(std::string_view cell, Names words) {
  return std::any_of(words.begin(), words.end(), [cell](std::string_view word) {
    return cell.size() == word.size() && (cell == word || same_word(cell, word));
  });
}

enum class Column { time, time_ms, lane, key, action };

/// Only letters count, so "Time (ms)" is time_ms.
std::optional<Column> column_named(std::string_view cell) {
  using enum Column;
  static constexpr auto names =
      std::to_array<std::pair<std::string_view, Column>>({{"time", time},
                                                          {"times", time},
                                                          {"timesec", time},
                                                          {"timeseconds", time},
                                                          {"timems", time_ms},
                                                          {"timemilliseconds", time_ms},
                                                          {"lane", lane},
                                                          {"key", key},
                                                          {"action", action}});
  std::string letters(cell);
  std::erase_if(letters, [](char byte) { return std::string_view(" \r\n_-()[]#").find(byte) != none; });
  for (const auto& [name, column] : names) {
    if (same_word(letters, name)) return column;
  }
  return std::nullopt;
}

struct Header {
  char delimiter = ',';
  std::size_t position = 0;
  std::size_t end = 0;
  std::size_t width = 0;
  std::array<std::size_t, 5> columns{none, none, none, none, none};
  std::size_t flag_column = none;  ///< One such as "pressed", which would hold true or false.
  bool repeats = false;

  std::size_t operator[](Column column) const { return columns[static_cast<std::size_t>(column)]; }
  bool has(Column column) const { return (*this)[column] != none; }
  Column time() const { return has(Column::time) ? Column::time : Column::time_ms; }
  bool complete() const {
    return (has(Column::time) || has(Column::time_ms)) && (has(Column::lane) || has(Column::key));
  }
};

Header header_of(const Row& row, char delimiter) {
  Header header{.delimiter = delimiter, .position = row.position, .width = row.cells.size()};
  for (std::size_t i = 0; i < row.cells.size(); ++i) {
    if (is_among(row.cells[i], press_words)) header.flag_column = i;
    if (const std::optional<Column> column = column_named(row.cells[i])) {
      header.repeats |= header.has(*column);
      header.columns[static_cast<std::size_t>(*column)] = i;
    }
  }
  return header;
}

/// The first row that names the columns, under whichever delimiter makes it so.
Header find_header(const Source& source) {
  const std::size_t first = source.text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
  TableReader lines(source, first, ',');
  for (std::size_t count = 0; !lines.at_end(); lines.skip_line(), ++count) {
    if (count > header_search_lines && lines.position() > header_search_bytes) break;
    for (const char delimiter : {',', ';', '\t', '|'}) {
      TableReader table(source, lines.position(), delimiter);
      const std::optional<Row> row = table.next(most_header_lines);
      Header header = row ? header_of(*row, delimiter) : Header();
      if (!header.complete()) continue;
      if (header.repeats || (header.has(Column::time) && header.has(Column::time_ms))) {
        throw Error(source, header.position, "two columns give the same thing",
                    "keep one column each of time, lane and action");
      }
      header.end = table.position();
      return header;
    }
  }
  throw Error(source, first,
              source.text.size() == first ? "the file is empty" : "no header row names the columns",
              "start with a row such as time,lane,action: time (seconds) or time_ms, and lane or key");
}

/// A row that starts with "#" is a remark, whatever follows. There are two exceptions: a spreadsheet's error
/// in the first cell, and a first column that numbers every row as "#1" does.
class Remarks {
public:
  Remarks(const Source& source, const Header& header) : delimiter_(header.delimiter) {
    if (std::find(header.columns.begin(), header.columns.end(), 0) != header.columns.end()) return;
    for (TableReader lines(source, header.end, delimiter_); !lines.at_end(); lines.skip_line()) {
      const std::string_view line = trimmed(lines.next_line());
      const std::size_t start = line.find_first_not_of("\",;|\t");
      if (start != none && line[start] != '#') return;
    }
    numbered_ = true;
  }

  /// Of a line as it is written, or of a row's first cell.
  bool starts_one(std::string_view text) const {
    text = text.substr(std::min(text.size(), text.find_first_not_of(' ')));
    if (!text.starts_with('#')) return false;
    const std::string_view cell =
        trimmed(text.substr(0, std::min(text.find(delimiter_), text.find_first_of("\r\n"))));
    if (numbered_ && cell.size() > 1 && cell[1] != ' ' && cell[1] != '#') return false;
    // A spreadsheet fills a cell that is too narrow with "#", and the row's other cells follow.
    const std::string_view rest = text.substr(0, text.find_first_of("\r\n")).substr(cell.size());
    const bool overflows =
        cell.size() > 2 && cell.find_first_not_of('#') == none && rest.find_first_not_of(",;|\t ") != none;
    return !overflows && !is_among(cell, spreadsheet_errors);
  }

private:
  char delimiter_;
  bool numbered_ = false;
};

/// "1,234" is either a decimal or a thousand and more. Other cells of the column may show which.
class DecimalMarks {
public:
  void see(std::string_view cell, std::size_t row) {
    const std::size_t at = std::min(cell.find('.'), cell.find(','));
    if (at == none) return;
    Mark& mark = marks_[cell[at] == ',' ? 1 : 0];
    const bool like_thousands = at >= 1 && at <= 3 && cell[0] != '0' && cell.size() == at + 4;
    mark.proven |= !like_thousands;
    if (like_thousands && mark.doubtful == none) mark.doubtful = row;
  }

  /// The first row that could be read either way. Whole seconds in the thousands are no reading at all, and
  /// nor is a point for thousands in a file of commas.
  std::size_t ambiguous(const Header& header) const {
    for (const int which : {0, 1}) {
      const Mark& mark = marks_[which];
      const Mark& other = marks_[1 - which];
      const bool could_group = header.has(Column::time_ms) && (which == 1 || header.delimiter != ',');
      if (mark.doubtful == none || mark.proven) continue;
      if (could_group || other.proven || other.doubtful != none) return mark.doubtful;
    }
    return none;
  }

private:
  struct Mark {
    bool proven = false;
    std::size_t doubtful = none;
  };
  std::array<Mark, 2> marks_;
};

std::optional<double> cell_number(std::string_view cell) {
  if (const std::optional<double> number = parse_decimal(cell)) return number;
  std::string pointed(cell);
  std::replace(pointed.begin(), pointed.end(), ',', '.');
  return parse_decimal(pointed);
}

class InputReader {
public:
  explicit InputReader(const Source& source)
      : source_(source), header_(find_header(source)), remarks_(source, header_) {}

  Log read() {
    log_.in_milliseconds = header_.has(Column::time_ms);
    log_.positions.inputs = static_cast<Position>(header_.position);
    for (TableReader table(source_, header_.end, header_.delimiter); !table.at_end();) {
      // Before its cells are read, since a remark's quotes need not pair up.
      if (remarks_.starts_one(std::string_view(source_.text).substr(table.position(), longest_remark_sign))) {
        table.skip_line();
      } else if (const std::optional<Row> row = table.next()) {
        add(*row);
      } else {
        throw Error(source_, table.position(), "a quote in this row is not closed, or stands inside a cell",
                    "put quotes around whole cells, and double any that are inside one");
      }
    }
    if (const std::size_t row = marks_.ambiguous(header_); row != none) {
      throw Error(source_, row, "this time is ambiguous: its separator could mark decimals or thousands",
                  "save the times with one decimal mark and no thousands separators");
    }
    return std::move(log_);
  }

private:
  void add(const Row& row) {
    row_ = &row;
    const auto blank = [](std::string_view text) { return text.empty(); };
    if (std::all_of(row.cells.begin(), row.cells.end(), blank)) return;
    // As a spreadsheet saves a remark: in quotes.
    if (source_.text[row.position] != '#' && remarks_.starts_one(row.cells[0])) return;
    const std::string_view time = cell(header_.time());
    if (log_.inputs.size() == limits::inputs)
      fail(fmt::format("there are more than the limit of {} inputs", limits::inputs));
    const auto beyond = row.cells.subspan(std::min(header_.width, row.cells.size()));
    if (header_.delimiter == ',' && !std::all_of(beyond.begin(), beyond.end(), blank) &&
        time.find('.') == none) {
      fail("this row has more cells than the header; is that a decimal comma?",
           "write decimals with a point, or separate the cells with semicolons");
    }
    Input input{.time = read_time(time), .action = read_action()};
    if (input.has_lane()) input.lane = read_lane();
    log_.inputs.push_back(input);
  }

  Seconds read_time(std::string_view text) {
    const std::optional<double> time = cell_number(text);
    if (!time) {
      fail(
          text.empty() ? "this row has no time" : fmt::format("the time {} is not a number", in_quotes(text)),
          "write a plain number such as 12.345, with no unit or thousands separators");
    }
    marks_.see(text, row_->position);
    const Seconds seconds = log_.in_milliseconds ? from_ms(*time) : *time;
    if (std::abs(seconds) > limits::play) throw input_past_the_limit(source_, row_->position, seconds);
    return seconds;
  }

  /// 0 if only a key is given.
  Lane read_lane() {
    const std::string_view lane = cell(Column::lane);
    const std::string_view key = cell(Column::key);
    if (lane.empty() && key.empty()) fail("this row has no lane", "give a lane from 1 to 4, or its key");
    if (!key.empty()) use_key(key);
    if (lane.empty()) return 0;
    const std::optional<double> number =
        lane.size() == 1 && lane[0] >= '0' && lane[0] <= '9' ? lane[0] - '0' : cell_number(lane);
    if (!number) {
      use_key(lane);
      return 0;
    }
    if (*number < 1 || *number > lane_count || *number != std::floor(*number)) {
      fail(fmt::format("the lane cannot be {}", in_quotes(lane)), "lanes are 1 to 4, left to right");
    }
    return static_cast<Lane>(*number);
  }

  Action read_action() const {
    if (!header_.has(Column::action)) refuse_hidden_release();
    const std::string_view action = cell(Column::action);
    if (action.empty() || is_among(action, press_words)) return Action::press;
    if (is_among(action, release_words)) return Action::release;
    if (is_among(action, pause_words)) return Action::pause;
    if (is_among(action, resume_words)) return Action::resume;
    fail(fmt::format("the action cannot be {}", in_quotes(action)), suggest(action, action_names));
  }

  /// Releases in a column that we do not read would be played as presses.
  void refuse_hidden_release() const {
    for (std::size_t i = 0; i < row_->cells.size(); ++i) {
      if (std::find(header_.columns.begin(), header_.columns.end(), i) != header_.columns.end()) continue;
      if (is_among(row_->cells[i], i == header_.flag_column ? Names(false_words) : Names(release_words))) {
        fail("this row looks like a release, but no column is called action",
             "name that column action, and fill it with press and release");
      }
    }
  }

  void use_key(std::string_view key) {
    log_.keys.push_back({.input = log_.inputs.size(),
                         .key = std::string(key),
                         .position = static_cast<Position>(row_->position)});
  }

  std::string_view cell(Column column) const {
    return header_[column] < row_->cells.size() ? row_->cells[header_[column]] : "";
  }

  [[noreturn]] void fail(std::string message, std::string help = {}) const {
    throw Error(source_, row_->position, std::move(message), std::move(help));
  }

  const Source& source_;
  Header header_;
  Remarks remarks_;
  DecimalMarks marks_;
  Log log_;
  const Row* row_ = nullptr;
};

}  // namespace

Log parse_csv_log(const Source& source) {
  require_text(source);
  return InputReader(source).read();
}

}  // namespace sengoku
