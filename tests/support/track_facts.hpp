// Facts about an imagined track, for testing what judges and reports them.
#pragma once

#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku::testing {

/// Three minutes on `grid`, with a point every second that is `drift(time)` late.
template <class Late>
TrackFacts track_on(Grid grid, Late drift) {
  TrackFacts facts{.duration = 180, .grid = grid, .file = "track.ogg"};
  for (int second = 1; second < 180; ++second) {
    facts.drift.push_back({.time = 1.0 * second, .drift = drift(1.0 * second)});
  }
  return facts;
}

inline TrackFacts track_on(Grid grid) {
  return track_on(grid, [](Seconds) { return 0.0; });
}

inline Song song_on(Grid grid, std::vector<Note> notes) {
  Song song;
  song.stage.grid = grid;
  song.notes = place_notes(notes, grid);
  song.chart.notes = std::move(notes);
  return song;
}

/// With a note on every beat from `from` until `until`.
inline Song song_on(Grid grid, Seconds from = 0, Seconds until = 180) {
  std::vector<Note> notes;
  for (int beat = 0; grid.beat_to_time(beat) < until; ++beat) {
    if (grid.beat_to_time(beat) >= from) notes.push_back({.beat = 1.0 * beat});
  }
  return song_on(grid, std::move(notes));
}

/// With no beat measured from `from` to `until`.
inline TrackFacts with_gap(TrackFacts facts, Seconds from, Seconds until) {
  std::erase_if(facts.drift, [&](Drift point) { return point.time >= from && point.time <= until; });
  return facts;
}

}  // namespace sengoku::testing
