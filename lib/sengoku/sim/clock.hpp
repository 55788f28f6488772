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
      : settings_(settings), song_time_(0 - settings.count_in()) {}
  Clock(const ClockSettings& settings, Grid grid) : Clock(on(grid, settings)) {}

  /// The wall time at which the duel began, if that was before the first tick.
  void begin_at(Seconds now) { now_ = now; }

  void tick(Seconds now, Seconds audio = absent) {
    const Seconds elapsed = now - std::exchange(now_, now);
    if (!locked_ || paused_) [[unlikely]]
      return tick_unlocked(audio, present(elapsed) ? elapsed : 0);
    song_time_ += elapsed;
    re_lock(audio);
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
    now_ = frame.now;
    if (present(frame.audio)) audio_ = frame.audio;
    song_time_ = frame.song_time;
  }

  Seconds song_time() const { return song_time_; }
  Beats beat() const { return settings_.grid.time_to_beat(song_time_); }
  double beat_phase() const { return beat() - std::floor(beat()); }  ///< From 0 up to 1.
  Seconds beat_to_time(Beats beat) const { return settings_.grid.beat_to_time(beat); }
  std::size_t snaps() const { return snaps_; }

private:
  static ClockSettings on(Grid grid, ClockSettings settings) {
    settings.grid = grid;
    return settings;
  }

  void re_lock(Seconds audio) {
    if (!present(audio) || audio == audio_) return;
    audio_ = audio;
    const Seconds error = audio - song_time_;
    if (exceeds(std::abs(error), settings_.snap)) [[unlikely]] {
      song_time_ = audio;
      ++snaps_;
    } else {
      song_time_ += settings_.nudge * error;
    }
  }

  void tick_unlocked(Seconds audio, Seconds elapsed) {
    if (paused_) return;
    const bool deaf = song_time_ < 0 && settings_.count_in_audio == CountInAudio::ignored;
    locked_ = present(audio) && !deaf;
    song_time_ += elapsed;
    if (settings_.before_audio == BeforeAudio::waits) song_time_ = std::min(song_time_, 0.0);
    if (locked_ && settings_.first_sample == FirstSample::sets) song_time_ = audio;
    if (locked_) re_lock(audio);
  }

  ClockSettings settings_;
  Seconds song_time_;
  Seconds now_ = absent;
  Seconds audio_ = absent;  ///< The last sample.
  std::size_t snaps_ = 0;
  bool locked_ = false;  ///< Onto the audio.
  bool paused_ = false;
};

}  // namespace sengoku
