#include "sengoku/game/chart.hpp"

#include "sengoku/base/sort.hpp"

namespace sengoku {

void sort_into_chart_order(std::vector<Note>& notes) {
  // With no branch, because whether two neighbours are a chord cannot be predicted.
  const auto before = [](const Note& a, const Note& b) {
    return (static_cast<int>(a.beat < b.beat) |
            (static_cast<int>(a.beat == b.beat) & static_cast<int>(a.lane < b.lane))) != 0;
  };
  sort_nearly_sorted(notes, before, [before](const Note& a, const Note& b) { return before(b, a); });
}

std::vector<TimedNote> place_notes(std::span<const Note> notes, Grid grid) {
  std::vector<TimedNote> placed(notes.size());
  std::transform(notes.begin(), notes.end(), placed.begin(), [grid](const Note& note) {
    return TimedNote{.time = grid.beat_to_time(note.beat),
                     .end = grid.beat_to_time(note.beat + note.length),
                     .lane = note.lane,
                     .hold = note.length > 0};
  });
  return placed;
}

Seconds last_end(std::span<const TimedNote> notes) {
  Seconds last = notes.empty() ? 0 : -never;
  for (const TimedNote& note : notes) last = std::max(last, note.end);
  return last;
}

}  // namespace sengoku
