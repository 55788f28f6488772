#pragma once

#include <string>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/game/result.hpp"
#include "sengoku/game/stage.hpp"

namespace sengoku {

/// A chart on its stage, ready to play. A chart that stands alone has a stage of its own, with no id.
struct Song {
  Chart chart;
  Stage stage;
  std::vector<TimedNote> notes;  ///< One for each of the chart's.
  Settings settings;             ///< In force on this stage. A play reads these, and never the game's own.

  Song() = default;
  Song(Chart authored, Stage played_on, const Game& game = {});

  /// From 0, or an earlier note, to the end of the last note or section.
  Interval extent() const;

  /// "beat 161 (drop)".
  std::string beat_label(Beats beat) const;
};

/// A run of notes to report on together.
struct Part {
  std::string name;
  Beats start = 0;
  Beats end = 0;
  NoteId first = 0;
  NoteId last = 0;  ///< Not included.
};

/// The sections that have notes, and any notes outside them. Without a section map, up to eight runs of bars.
std::vector<Part> parts_of(const Song& song);

/// What tells one song's timing and notes from another's.
struct Fingerprint {
  double bpm = 0;
  Seconds offset = 0;
  std::string notes;  ///< A hash.
};

Fingerprint fingerprint(const Song& song);

}  // namespace sengoku
