#include "sengoku/formats/editors/stepmania_rows.hpp"

#include <fmt/format.h>

#include <cmath>
#include <utility>

#include "sengoku/base/fraction.hpp"

namespace sengoku::editors {
namespace {

/// Whatever the time signature says.
constexpr std::int64_t ticks_per_measure = 4 * ticks_per_beat;

Beats to_beats(std::int64_t ticks) { return Fraction{ticks, ticks_per_beat}.value(); }

std::int64_t count_rows(Slice measure) {
  std::int64_t rows = 0;
  while (!measure.take_line().empty()) ++rows;
  return rows;
}

/// The `[12]` after a symbol is the index of a sound, not more columns.
void skip_keysound(Slice& row) {
  if (!row.text.starts_with('[')) return;
  const std::size_t end = row.text.find_first_not_of("0123456789", 1);
  if (end != std::string_view::npos && row.text[end] == ']') row.skip(end + 1);
}

class RowReader {
public:
  RowReader(const Timing& timing, const Source& source, std::size_t room, Difficulty& difficulty)
      : timing_(timing), source_(source), room_(room), difficulty_(difficulty) {}

  void read(Slice measures) {
    for (std::int64_t start = 0; !measures.empty();) {
      const Slice measure = measures.take_until(',');
      if (measure.empty()) continue;
      if (start == 0 && !measures.empty() && measure.trimmed().empty())
        blank_start_.add(measures.position - 1);
      read_measure(measure, start);
      start += ticks_per_measure;
    }
    for (const Lane lane : lanes) refuse_open_hold(lane);
    report();
  }

private:
  struct OpenHold {
    std::size_t note = 0;
    std::int64_t tick = 0;
    bool fake = false;
  };

  void read_measure(Slice measure, std::int64_t start) {
    const std::int64_t rows = count_rows(measure);
    for (std::int64_t index = 0; index < rows; ++index) {
      const Slice row = measure.take_line();
      if (row.text == "0000") continue;
      tick_ = start + std::llrint(Fraction{index * ticks_per_measure, rows}.value());
      between_ticks_ = index * ticks_per_measure % rows != 0;
      read_row(row);
    }
  }

  void read_row(Slice row) {
    for (Lane lane = 1; !row.empty(); ++lane) {
      if (row.text.starts_with('\\') && row.text.size() > 1) row.skip(1);
      const char symbol = row.text.front();
      if (lane <= lane_count) {
        read_symbol(symbol, lane, row.position);
      } else if (symbol != '0' && !is_space(symbol)) {
        extra_columns_.add(row.position);
      }
      row.skip(1);
      skip_keysound(row);
    }
  }

  void read_symbol(char symbol, Lane lane, Position position) {
    switch (symbol) {
      case '0':
      case 'K': return;
      case '1': add_note(lane, position); return;
      case '2':
      case '4': return begin_hold(lane, position);
      case '3': return end_hold(lane, position);
      case 'M': return mines_.add(position);
      case 'L': return lifts_.add(position);
      case 'F': return fakes_.add(position);
      default: return unknown_.add(position);
    }
  }

  /// False if the note is in a fake region, and so is left out.
  bool add_note(Lane lane, Position position) {
    if (timing_.is_fake(to_beats(tick_))) {
      fakes_.add(position);
      return false;
    }
    if (notes().size() == room_) throw too_many_notes(source_, position);
    if (between_ticks_) rounded_.add(position);
    notes().push_back({.beat = to_beats(tick_), .lane = lane, .position = position});
    return true;
  }

  void begin_hold(Lane lane, Position position) {
    refuse_open_hold(lane);
    const std::size_t note = notes().size();
    open_[lane - 1] = {.note = note, .tick = tick_, .fake = !add_note(lane, position)};
  }

  void end_hold(Lane lane, Position position) {
    const std::optional<OpenHold> hold = std::exchange(open_[lane - 1], std::nullopt);
    if (!hold) return stray_tails_.add(position);
    if (hold->fake) return;
    if (between_ticks_) rounded_.add(position);
    notes()[hold->note].length = to_beats(tick_ - hold->tick);
  }

  void refuse_open_hold(Lane lane) {
    const std::optional<OpenHold>& hold = open_[lane - 1];
    if (!hold || hold->fake || difficulty_.refusal) return;
    const Note& head = notes()[hold->note];
    difficulty_.refusal = {
        .message = fmt::format("the hold at beat {} in lane {} never ends", beat_text(head.beat), lane),
        .help = "end it with a 3 in the same column, or make it a tap",
        .beat = head.beat,
        .lane = lane,
        .position = head.position};
  }

  void report() const {
    std::vector<Finding>& remarks = difficulty_.remarks;
    constexpr std::string_view unplayable = "the game has taps and holds only";
    mines_.report(remarks, "left out", "mine", "", unplayable);
    lifts_.report(remarks, "left out", "lift", "", unplayable);
    fakes_.report(remarks, "left out", "fake", "", unplayable);
    stray_tails_.report(remarks, "ignored", "hold tail", " with no head",
                        "start the hold with a 2 in the same column, or remove the 3");
    unknown_.report(remarks, "read", "unknown symbol", " as empty",
                    "a row has 0 for nothing, 1 for a tap, 2 or 4 for a hold's head and 3 for its tail");
    extra_columns_.report(remarks, "ignored", "symbol", " past the fourth column",
                          "write each row on its own line, with four columns");
    rounded_.report(remarks, "moved", "note time", " to the nearest 1/48 beat, as StepMania does",
                    "give the measure a number of rows that divides 192");
    blank_start_.report(remarks, "counted", "blank first measure", ", which StepMania drops from a .sm file",
                        "fill it with rows of 0000, or remove the comma");
  }

  std::vector<Note>& notes() { return difficulty_.chart.notes; }

  const Timing& timing_;
  const Source& source_;
  std::size_t room_;
  Difficulty& difficulty_;
  std::int64_t tick_ = 0;
  bool between_ticks_ = false;
  PerLane<std::optional<OpenHold>> open_;
  Occurrences mines_, lifts_, fakes_, stray_tails_, unknown_, extra_columns_, rounded_, blank_start_;
};

}  // namespace

void read_rows(Slice measures, const Timing& timing, const Source& source, std::size_t room,
               Difficulty& difficulty) {
  RowReader(timing, source, room, difficulty).read(measures);
}

}  // namespace sengoku::editors
