// When each beat of a StepMania chart sounds, and whether its notes are on one grid.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/chart.hpp"

namespace sengoku::editors {

/// Rows, and everything that the timing tags place, fall on whole ticks.
inline constexpr std::int64_t ticks_per_beat = 48;

inline Beats on_a_tick(Beats beat) { return std::nearbyint(beat * ticks_per_beat) / ticks_per_beat; }

/// An entry of a timing tag.
struct TimingChange {
  /// In the order in which they act on one beat. A note there is played after a delay and before a stop.
  enum class Kind { warp_end, tempo, delay, warp, stop, warp_after_pause };

  Beats beat = 0;
  Kind kind = Kind::tempo;
  double value = 0;  ///< BPM, seconds or beats.
  Position position = 0;

  bool acts_before_a_note_at(Beats at) const { return beat < at || (beat == at && kind < Kind::stop); }
};

class Timeline {
public:
  Timeline() = default;
  /// `first` is the tempo at beat 0. The changes come in any order.
  Timeline(TimingChange first, std::vector<TimingChange> changes);

  /// Gives a chart the tempo of its first note, and moves its offset by whatever comes before that note.
  /// Returns the refusal if a later note, or a hold's end, is off that grid.
  std::optional<Finding> fit(Chart& chart) const;

private:
  /// From one change to the next, beats sound on a straight line.
  struct Stretch {
    TimingChange cause;
    TimingChange tempo;
    Seconds beat_length = 0;  ///< 0 in a warp.
    Seconds beat_zero = 0;    ///< Where the line meets beat 0.
    Seconds reached =
        -never;  ///< The latest time so far. After a negative stop or tempo, notes before it are skipped.

    Seconds time_of(Beats beat) const { return beat_zero + beat * beat_length; }
    bool plays(Beats beat) const { return beat_length > 0 && !exceeds(reached, time_of(beat)); }
  };

  const Stretch& at(Beats beat) const;
  Finding refusal_at(const Stretch& stretch) const;

  std::vector<Stretch> stretches_;
};

}  // namespace sengoku::editors
