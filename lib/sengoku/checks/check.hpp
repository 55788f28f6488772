// What a validation rule's check is given, and how it reports.
#pragma once

#include <concepts>
#include <vector>

#include "sengoku/checks/validate.hpp"
#include "sengoku/plays/mismatch.hpp"

namespace sengoku::checks {

/// A note and those before it in its lane. An id equal to the note's own means none.
struct Neighbours {
  NoteId previous = 0;
  NoteId longest = 0;  ///< The earlier note that ends last.
  bool duplicate = false;
  bool overlaps = false;
  bool too_fast = false;

  bool clashes() const { return duplicate || overlaps || too_fast; }
};

/// A subject, with what several checks need worked out once.
struct Context : Subject {
  explicit Context(const Subject& subject);

  const Settings& settings;
  const Chart& chart;
  const Stage& stage;
  const std::vector<TimedNote>& notes;
  std::vector<Neighbours> neighbours;
  Mismatch mismatch;
  std::vector<Finding> track_findings;
  Result autoplay;  ///< A flawless player on the game's own frames.

  /// A finding at a note, with its beat and lane.
  Finding at(NoteId id, std::string message, std::string help) const;

  /// Of the first note from that beat on, or else of the last.
  Position position_at(Beats beat) const;

  /// "beat 161 (drop)".
  std::string label(NoteId id) const { return song.beat_label(chart.notes[id].beat); }

  /// A note naming those of these settings that are still assumed; empty if none is.
  std::string rests_on(std::initializer_list<std::string_view> keys) const;
};

/// One rule's findings. Past `most` they are only counted, so a chart with a million faults costs little.
class Findings {
public:
  Findings(std::string_view check, std::size_t most) : check_(check), most_(most) {}

  void add(std::invocable auto&& make) {
    if (count_++ < most_) kept_.push_back(make());
  }

  void add(Finding finding) {
    add([&] { return std::move(finding); });
  }

  std::string_view check() const { return check_; }
  std::size_t count() const { return count_; }
  std::vector<Finding>& kept() { return kept_; }

private:
  std::string_view check_;
  std::size_t most_;
  std::size_t count_ = 0;
  std::vector<Finding> kept_;
};

using Finder = void(const Context&, Findings&);

// stage.cpp
Finder unknown_stage, no_stage, bpm_mismatch, offset_mismatch, outside_stage, no_tempo, track_missing,
    track_fault;
// spacing.cpp
Finder duplicate_note, overlap, too_fast, short_gap, short_hold, pick_steal;
// grid.cpp
Finder off_grid, rare_divisor;
// shape.cpp
Finder no_notes, unused_lane, empty_section, short_lead_in, import_loss;
// pool.cpp
Finder pool_starvation;
// autoplay.cpp
Finder autoplay, unbeatable_rival;
// game.cpp
Finder outside_corridor, miss_cuts_window, partial_bar;

}  // namespace sengoku::checks
