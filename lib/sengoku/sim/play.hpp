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
    pass(now, song_time, {});
    settle();
  }

  /// `step(frames.next())` until `frames.are_over(finished())`.
  template <class Frames>
  void run(Frames frames) {
    while (!frames.are_over(finished_)) {
      Quiet quiet;
      const Seconds now = coast(frames, quiet);
      pass(now, clock_.song_time(), quiet);
    }
    settle();
  }

  /// A run of frames that came before both `input_due()` and `song_due()`, and so cost only the clock.
  struct Quiet {
    std::size_t frames = 0;
    Seconds furthest = -never;  ///< Of their song times.
  };

  Seconds input_due() const { return input_due_; }
  Seconds song_due() const { return song_due_; }

  /// `step_at` after a run of quiet frames, for a caller who is not looking at the highway: notes may wait
  /// for their bodies until the next frame with work, or the next `step`.
  void pass(Seconds now, Seconds song_time, Quiet before) {
    frames_ += before.frames + 1;
    furthest_ = std::max(furthest_, before.furthest);
    song_time_ = song_time;
    if (has_work(now, song_time)) work(now);
    furthest_ = std::max(furthest_, song_time);
  }

  /// Nothing is left to happen: no input, no note to judge or hold, and nothing on the highway.
  bool finished() const { return finished_; }

  /// The score and the highway listen here too, so `clear` cuts them off.
  Bus& bus() { return bus_; }
  const Clock& clock() const { return clock_; }
  const Conductor& conductor() const { return conductor_; }
  const Score& score() const { return score_; }
  const Highway& highway() const { return highway_; }
  Seconds song_time() const { return song_time_; }
  std::size_t frames() const { return frames_; }  ///< So far, the current one included.

  /// A release that can end no hold may count as seen before its time.
  std::size_t inputs_seen() const { return unseen_.data() - first_input_; }

  /// As things stand.
  Result result() const;

private:
  bool has_work(Seconds now, Seconds song_time) const { return now >= input_due_ || song_time >= song_due_; }
  void work(Seconds now);
  void settle() { highway_.open_approaches(furthest_); }

  /// Runs the clock up to the next frame that has work or is the last, and returns that frame's wall time. It
  /// is kept apart from any call, so that its copies stay in registers.
  template <class Frames>
  [[gnu::noinline]] Seconds coast(Frames& source, Quiet& passed) {
    Frames frames = source;
    Clock clock = clock_;
    for (Quiet quiet;; ++quiet.frames) {
      const Frame& frame = frames.next();
      clock.tick(frame.now, frame.audio);
      if (has_work(frame.now, clock.song_time()) || frames.are_over(false)) {
        source = frames;
        clock_ = clock;
        passed = quiet;
        return frame.now;
      }
      quiet.furthest = std::max(quiet.furthest, clock.song_time());
    }
  }

  std::span<const TimedNote> notes_;
  const Input* first_input_;
  std::span<const Input> unseen_;
  Bus bus_;
  Clock clock_;
  Conductor conductor_;
  Score score_;
  Highway highway_;
  Seconds song_time_ = 0;
  Seconds furthest_ = -never;
  Seconds input_due_ = -never;
  Seconds song_due_ = -never;
  std::size_t frames_ = 0;
  bool finished_ = false;
  bool backstop_can_be_first_;  ///< Otherwise every note is judged and gone before it, so it needs no frames.
};

}  // namespace sengoku
