// The game's `ST.clock`.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "sengoku/game/input.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

/// Song time runs free on the wall clock and re-locks to each fresh audio sample, nudging 18% of the error
/// and snapping past 80 ms. So it can go backwards. Until the first sample it counts in, or waits at 0.
class Clock {
public:
  explicit Clock(const ClockSettings& settings = {})
      : settings_(settings), last_{.now = absent, .song_time = 0 - settings.count_in()} {}
  Clock(const ClockSettings& settings, Grid grid) : Clock(on(grid, settings)) {}

  struct Step {
    Frame reading;  ///< The wall time, the last audio sample and the song time.
    bool snapped = false;
  };

  /// The documented rule, for a clock that is `running`: what one frame makes of the last reading.
  Step after(const Frame& last, Seconds now, Seconds audio) const {
    const Seconds free_run = last.song_time + (now - last.now);
    if (!present(audio) || audio == last.audio) return {{now, last.audio, free_run}};
    const Seconds error = audio - free_run;
    if (exceeds(std::abs(error), settings_.snap)) [[unlikely]]
      return {{now, audio, audio}, true};
    return {{now, audio, free_run + settings_.nudge * error}};
  }

  /// The wall time at which the duel began, if that was before the first tick.
  void begin_at(Seconds now) { last_.now = now; }

  void tick(Seconds now, Seconds audio = absent) {
    if (!running() && !lock_on(now, audio)) [[unlikely]]
      return;
    const Step step = after(last_, now, audio);
    last_ = step.reading;
    snaps_ += static_cast<std::size_t>(step.snapped);
  }

  /// The same, obeying the pauses among the frame's inputs.
  void tick(const Frame& frame, std::span<const Input> inputs) {
    const bool paused = paused_after(inputs, paused_);
    if (paused != paused_ && settings_.pause_at != PauseAt::frame_end) {
      if (settings_.pause_at == PauseAt::before_audio) tick(frame.now);
      paused_ = paused;
    }
    tick(frame.now, frame.audio);
    paused_ = paused;
  }

  /// Carries on from a frame whose song time is known.
  void resume(const Frame& frame) {
    locked_ = true;
    last_ = {frame.now, present(frame.audio) ? frame.audio : last_.audio, frame.song_time};
  }

  /// It has heard the audio, and is not paused.
  bool running() const { return locked_ && !paused_; }
  const Frame& reading() const { return last_; }
  Seconds song_time() const { return last_.song_time; }
  Beats beat() const { return settings_.grid.time_to_beat(song_time()); }
  double beat_phase() const { return beat() - std::floor(beat()); }  ///< From 0 up to 1.
  Seconds beat_to_time(Beats beat) const { return settings_.grid.beat_to_time(beat); }
  std::size_t snaps() const { return snaps_; }

private:
  static ClockSettings on(Grid grid, ClockSettings settings) {
    settings.grid = grid;
    return settings;
  }

  /// A frame of a pause, or from before the first sample. True if it brings that sample.
  bool lock_on(Seconds now, Seconds audio) {
    const Seconds elapsed = now - std::exchange(last_.now, now);
    if (paused_) return false;
    Seconds& song_time = last_.song_time;
    locked_ = present(audio) && (song_time >= 0 || settings_.count_in_audio == CountInAudio::heard);
    if (present(elapsed)) song_time += elapsed;
    if (settings_.before_audio == BeforeAudio::waits) song_time = std::min(song_time, 0.0);
    if (locked_ && settings_.first_sample == FirstSample::sets) song_time = audio;
    return locked_;
  }

  ClockSettings settings_;
  Frame last_;
  std::size_t snaps_ = 0;
  bool locked_ = false;  ///< Onto the audio.
  bool paused_ = false;
};

}  // namespace sengoku
