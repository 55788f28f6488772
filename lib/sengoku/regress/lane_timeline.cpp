#include "sengoku/regress/lane_timeline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_rows = 40;
constexpr int notes_width = 28;

struct Row {
  Seconds time = 0;
  std::string note;
  std::string input;
  bool marked = false;
};

}  // namespace

std::vector<std::string> lane_timeline(const Song& song, std::span<const Input> heard, Interval span,
                                       std::optional<Lane> only, std::optional<NoteId> marked) {
  const auto inside = [&](Seconds time) { return at_least(time, span.from) && at_most(time, span.until); };
  const auto in_lane = [&](Lane lane) { return only ? std::string() : fmt::format(", lane {}", lane); };
  std::vector<Row> rows;
  for (NoteId id = 0; id < song.notes.size(); ++id) {
    const TimedNote& note = song.notes[id];
    if (only && note.lane != *only) continue;
    const auto add = [&](Seconds time, std::string_view what, Beats beat) {
      if (!inside(time) && id != marked) return;
      rows.push_back({.time = time,
                      .note = fmt::format("{} {}{}", what, beat_text(beat), in_lane(note.lane)),
                      .marked = id == marked});
    };
    const Note& written = song.chart.notes[id];
    add(note.time, note.hold ? "hold from beat" : "tap on beat", written.beat);
    if (note.hold) add(note.end, "hold to beat", written.beat + written.length);
  }
  for (const Input& input : heard) {
    if (!inside(input.time) || (only && input.has_lane() && input.lane != *only)) continue;
    rows.push_back({.time = input.time,
                    .input = std::string(name_of(input.action, action_names)) +
                             (input.has_lane() ? in_lane(input.lane) : "")});
  }
  std::ranges::stable_sort(rows, {}, &Row::time);

  std::vector<std::string> lines{fmt::format("{:>12}  {:<{}}  inputs", "song time",
                                             only ? fmt::format("lane {}", *only) : "notes", notes_width)};
  for (const Row& row : std::span(rows).first(std::min(rows.size(), most_rows))) {
    std::string& line = lines.emplace_back(fmt::format("{}{:9.4f} s  {:<{}}  {}", row.marked ? '>' : ' ',
                                                       row.time, row.note, notes_width, row.input));
    line.erase(line.find_last_not_of(' ') + 1);
  }
  if (rows.size() > most_rows)
    lines.push_back(fmt::format("{:>12}  and {} more", "", rows.size() - most_rows));
  return lines;
}

}  // namespace sengoku
