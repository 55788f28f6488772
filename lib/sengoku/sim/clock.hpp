// The game's `ST.clock`.
#pragma once

#include <cmath>

#include "sengoku/game/input.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

/// Song time is 0 until the first audio sample sets it. From then on it runs free on the wall clock and
/// re-locks to each fresh sample, so it can go backwards.
class Clock {
public:
  explicit Clock(const ClockSettings& settings = {}, Grid grid = {})
      : nudge_(settings.nudge), snap_(settings.snap), grid_(grid) {}

  void tick(Seconds now, Seconds audio = absent) {
    if (!running_) [[unlikely]] {
      if (present(audio)) resume({.now = now, .audio = audio, .song_time = audio});
      return;
    }
    song_time_ += now - now_;
    now_ = now;
    if (!present(audio) || audio == audio_) return;
    audio_ = audio;
    const Seconds error = audio - song_time_;
    if (exceeds(std::abs(error), snap_)) [[unlikely]] {
      song_time_ = audio;
      ++snaps_;
    } else {
      song_time_ += nudge_ * error;
    }
  }

  /// Carries on from a frame whose song time is known.
  void resume(const Frame& frame) {
    running_ = true;
    now_ = frame.now;
    if (present(frame.audio)) audio_ = frame.audio;
    song_time_ = frame.song_time;
  }

  Seconds song_time() const { return song_time_; }
  Beats beat() const { return grid_.time_to_beat(song_time_); }
  double beat_phase() const { return beat() - std::floor(beat()); }  ///< From 0 up to 1.
  Seconds beat_to_time(Beats beat) const { return grid_.beat_to_time(beat); }
  std::size_t snaps() const { return snaps_; }

private:
  double nudge_;
  Seconds snap_;
  Grid grid_;
  bool running_ = false;
  Seconds song_time_ = 0;
  Seconds now_ = 0;
  Seconds audio_ = absent;
  std::size_t snaps_ = 0;
};

}  // namespace sengoku
