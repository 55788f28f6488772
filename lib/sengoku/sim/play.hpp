// The one frame loop. Start reading the simulation here, at `Play::step`.
#pragma once

#include "sengoku/sim/clock.hpp"
#include "sengoku/sim/conductor.hpp"
#include "sengoku/sim/highway.hpp"
#include "sengoku/sim/score.hpp"

namespace sengoku {

/// One duel, a frame at a time. It begins on its first frame, so a caller who subscribes before that hears
/// everything. The notes (in chart order) and inputs (in time order) must outlive it. Whatever cannot be
/// meant, such as a fifth lane, throws std::invalid_argument.
class Play {
public:
  Play(const Settings& settings, std::span<const TimedNote> notes, std::span<const Input> inputs);

  /// The wall time at which the duel began, if that was before its first frame.
  void begin_at(Seconds now) { clock_.begin_at(now); }

  /// Before the first frame: leaves the highway unmounted, as the game may, for a caller who needs no pool.
  void do_without_highway() { with_highway_ = false; }

  /// One frame, as the game's scene entrypoint runs it. Input is sampled once a frame.
  void step(const Frame& frame) {
    if (over()) return;
    const std::span<const Input> inputs = take_arrived(unseen_, frame.now);
    clock_.tick(frame, inputs);
    tick_slices(clock_.song_time(), inputs);
  }

  /// The same, but the clock carries on from the song time that the game recorded, if the frame has one.
  void step_as_recorded(const Frame& frame) {
    if (over()) return;
    const std::span<const Input> inputs = take_arrived(unseen_, frame.now);
    clock_.tick(frame, inputs);
    if (present(frame.song_time)) clock_.resume(frame);
    tick_slices(clock_.song_time(), inputs);
  }

  /// A frame with the caller's own song time; the play's clock is left alone.
  void step_at(Seconds now, Seconds song_time) {
    if (!over()) tick_slices(song_time, take_arrived(unseen_, now));
  }

  /// By a knock-out, or because time is up.
  bool over() const { return score_.over(); }

  /// Over, or with nothing left to happen: no input, no note to judge or hold, and nothing on the highway.
  bool finished() const {
    if (!unseen_.empty() || frames_ == 0) return over();
    return over() || conductor_.paused() || (conductor_.done() && highway_.empty() && score_.due() == never);
  }

  /// The score and the highway listen here too, so `clear` cuts them off.
  Bus& bus() { return bus_; }
  const Clock& clock() const { return clock_; }
  const Conductor& conductor() const { return conductor_; }
  const Score& score() const { return score_; }
  const Highway& highway() const { return highway_; }

  Seconds song_time() const { return song_time_; }
  std::size_t frames() const { return frames_; }  ///< So far, the current one included.
  std::size_t inputs_seen() const { return unseen_.data() - first_input_; }

  /// As things stand.
  Result result() const;

private:
  friend class Skipper;

  void tick_slices(Seconds song_time, std::span<const Input> inputs) {
    song_time_ = song_time;
    if (++frames_ == 1) [[unlikely]]
      begin();
    conductor_.tick(song_time, inputs);  // Misses, inputs, holds.
    score_.tick(song_time);
    highway_.tick(song_time);
  }

  void begin();

  std::span<const TimedNote> notes_;
  const Input* first_input_;
  std::span<const Input> unseen_;
  Bus bus_;
  Conductor conductor_;
  Clock clock_;
  Score score_;
  Highway highway_;
  Seconds song_time_ = 0;
  std::size_t frames_ = 0;
  bool with_highway_ = true;
};

}  // namespace sengoku
