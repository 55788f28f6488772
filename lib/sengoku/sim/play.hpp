// The one frame loop: clock, misses, inputs, holds, highway.
#pragma once

#include <span>

#include "sengoku/sim/clock.hpp"
#include "sengoku/sim/conductor.hpp"
#include "sengoku/sim/highway.hpp"
#include "sengoku/sim/score.hpp"

namespace sengoku {

/// One duel, a frame at a time. It begins on its first frame, so a caller who subscribes before that hears
/// everything. The notes (in chart order) and inputs (in time order) must outlive it.
class Play {
public:
  Play(const Settings& settings, std::span<const TimedNote> notes, std::span<const Input> inputs,
       Grid grid = {});

  void step(const Frame& frame) {
    clock_.tick(frame.now, frame.audio);
    step_at(frame.now, clock_.song_time());
  }

  /// A frame with the caller's own song time; the play's clock is left alone.
  void step_at(Seconds now, Seconds song_time) {
    ++frames_;
    song_time_ = song_time;
    if (now >= input_due_ || song_time >= song_due_) work(now);
  }

  /// Every input is seen, every note is judged and has left, and no hold is held.
  bool finished() const { return finished_; }

  Bus& bus() { return bus_; }
  const Clock& clock() const { return clock_; }
  const Conductor& conductor() const { return conductor_; }
  const Score& score() const { return score_; }
  const Highway& highway() const { return highway_; }
  Seconds song_time() const { return song_time_; }
  std::size_t frames() const { return frames_; }  ///< So far, the current one included.
  std::span<const Input> unseen_inputs() const { return unseen_; }

  /// As things stand.
  Result result() const;

private:
  void work(Seconds now);

  std::span<const TimedNote> notes_;
  std::span<const Input> unseen_;
  Bus bus_;
  Clock clock_;
  Conductor conductor_;
  Score score_;
  Highway highway_;
  Seconds song_time_ = 0;
  // A frame before both of these costs only the clock.
  Seconds input_due_ = -never;
  Seconds song_due_ = -never;
  std::size_t frames_ = 0;
  bool finished_ = false;
};

}  // namespace sengoku
