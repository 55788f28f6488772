#include "sengoku/game/chart.hpp"

#include <algorithm>

namespace sengoku {

bool Waiver::covers(std::optional<Beats> at, std::optional<Lane> in) const {
  if (lane && in != lane) return false;
  if (!at) return !from && !to;
  return !(from && exceeds(*from, *at)) && !(to && exceeds(*at, *to));
}

void sort_into_chart_order(std::vector<Note>& notes) {
  const auto before = [](const Note& a, const Note& b) {
    return a.beat != b.beat ? a.beat < b.beat : a.lane < b.lane;
  };
  if (!std::is_sorted(notes.begin(), notes.end(), before))
    std::stable_sort(notes.begin(), notes.end(), before);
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
