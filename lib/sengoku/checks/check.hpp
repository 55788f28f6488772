// What a check is given, and how it reports.
#pragma once

#include <concepts>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/checks/real_game.hpp"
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

struct ModelAutoplay {
  std::vector<Input> inputs;
  Result result;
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
  std::optional<TrackCheck> music;

  /// A flawless player on the game's own frames: in the model, and in the `real` game. Each is played when
  /// it is first asked for.
  const ModelAutoplay& autoplay() const;
  const GameAutoplay& game_autoplay() const;
  bool game_played() const { return game_autoplay_.has_value(); }

  bool is_in_stage(const TimedNote& note) const;

  /// A finding at a note, with its beat and lane.
  Finding at(NoteId id, std::string message, std::string help) const;

  /// Of the first note from that beat on, or else of the last.
  Position position_at(Beats beat) const;

  /// "beat 161 (drop)".
  std::string label(NoteId id) const { return song.beat_label(chart.notes[id].beat); }

  /// A note naming those of these settings that are still assumed; empty if none is.
  std::string rests_on(std::initializer_list<std::string_view> keys) const;

  /// The end of a help line that offers a waiver for just that passage; empty if the chart can have none.
  std::string or_waive(std::string_view check, Beats from, Beats to, std::optional<Lane> lane = {}) const;

private:
  mutable std::optional<ModelAutoplay> autoplay_;
  mutable std::optional<GameAutoplay> game_autoplay_;
};

/// One check's findings. Those that are waived, and those past `most`, are only counted, so a chart with a
/// million faults costs little.
class Findings {
public:
  struct Waived {
    const Waiver* waiver = nullptr;
    std::size_t count = 0;
  };

  Findings(std::string_view check, std::size_t most, std::span<const Waiver> waivers);

  void add(const Note& at, std::invocable auto&& make) {
    if (admits(at.beat, at.lane)) kept_.push_back(make());
  }

  void add(Finding finding) {
    if (admits(finding.beat, finding.lane)) kept_.push_back(std::move(finding));
  }

  /// Null if a finding there would be reported.
  const Waiver* waiver_at(std::optional<Beats> beat, std::optional<Lane> lane) const;

  /// For a check that is costly to run: true if it is waived everywhere, and then it counts as not run.
  bool skip_if_waived() { return skipped_ = waiver_at({}, {}) != nullptr; }

  std::string_view check() const { return check_; }
  bool skipped() const { return skipped_; }
  std::size_t count() const { return count_; }
  std::vector<Finding>& kept() { return kept_; }
  const std::vector<Waived>& waived() const { return waived_; }

private:
  bool admits(std::optional<Beats> beat, std::optional<Lane> lane);

  std::string_view check_;
  std::size_t most_;
  std::size_t count_ = 0;
  std::vector<Finding> kept_;
  std::vector<Waived> waived_;
  bool skipped_ = false;
};

using Finder = void(const Context&, Findings&);

// stage.cpp
Finder unknown_stage, no_stage, bpm_mismatch, offset_mismatch, editor_offset, outside_stage, no_tempo,
    track_missing, track_fault;
// spacing.cpp
Finder duplicate_note, overlap, too_fast, short_gap, short_hold, pick_steal, too_dense;
// grid.cpp
Finder off_grid, rare_divisor;
// shape.cpp
Finder no_notes, unused_lane, empty_section, short_lead_in, import_loss, stale_chart;
// pool.cpp
Finder pool_starvation;
// autoplay.cpp
Finder autoplay, unbeatable_rival;
// game.cpp
Finder stage_disagrees, lost_windows, outside_corridor, miss_cuts_window, partial_bar;

}  // namespace sengoku::checks
