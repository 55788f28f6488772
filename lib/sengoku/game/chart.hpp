// A chart as it is authored, in beats, and its notes once a grid has placed them in time.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/base/source.hpp"
#include "sengoku/base/time.hpp"
#include "sengoku/game/lane.hpp"

namespace sengoku {

struct Note {
  Beats beat = 0;
  Lane lane = 1;
  Beats length = 0;  ///< Positive for a hold.
  Position position = 0;
};

/// A check that a chart fails on purpose: everywhere, or only in some beats or one lane.
struct Waiver {
  std::string check;
  Position position = 0;
  std::optional<Beats> from;  ///< Included, as `to` is.
  std::optional<Beats> to;
  std::optional<Lane> lane;

  /// Whether it reaches a finding there. A waiver that names beats or a lane reaches no finding without them.
  bool covers(std::optional<Beats> at, std::optional<Lane> in) const;
};

/// The editor's file that a chart was imported from.
struct ChartSource {
  std::string file;        ///< Relative to the chart.
  std::string difficulty;  ///< A name, or a number where names are shared.
  std::string read;        ///< A hash of the difficulty as it was read, to tell that the file has changed.
  std::string written;     ///< A hash of the chart as it was written, to tell that it has been edited.
  Position position = 0;
};

/// With a `stage`, `bpm` and `offset` only say what the chart was authored against: the stage decides.
struct Chart {
  std::string title;
  std::string author;
  std::string stage;
  std::optional<double> bpm;
  std::optional<Seconds> offset;
  std::string track;
  std::optional<ChartSource> source;
  std::vector<Waiver> allow;
  std::vector<Note> notes;  ///< In chart order.

  struct Positions {
    Position stage = 0;
    Position bpm = 0;
    Position offset = 0;
    Position track = 0;
    Position notes = 0;
  } positions;
};

/// By beat, then lane; duplicates keep their order.
void sort_into_chart_order(std::vector<Note>& notes);

/// A note's number in chart order, from 0.
using NoteId = std::uint32_t;

/// A tap's end is its time.
struct TimedNote {
  Seconds time = 0;
  Seconds end = 0;
  Lane lane = 1;
  bool hold = false;
};

std::vector<TimedNote> place_notes(std::span<const Note> notes, Grid grid);

/// When the last note ends; 0 without notes.
Seconds last_end(std::span<const TimedNote> notes);

}  // namespace sengoku
