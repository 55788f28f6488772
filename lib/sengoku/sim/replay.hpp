// A log played against a chart.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/sim/frames.hpp"

namespace sengoku {

/// A play set up for a log: its calibration, its latency and its source of frames. The notes and the log
/// (with its inputs in time order) must outlive it.
class Replay {
public:
  Replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
         const PlayOptions& options = {});

  /// To subscribe before running, and to read while running.
  Play& play() { return play_; }

  template <class Each = Unwatched>
  Result run(Each each = {}) {
    if (on_game_clock_) {
      for (auto frame = frames_.begin(); frame != frames_.end() && !play_.over(); ++frame) {
        play_.step_as_recorded(*frame);
        if constexpr (!std::is_same_v<Each, Unwatched>) each(*frame);
      }
    } else if (!frames_.empty()) {
      run_to_end(play_, RecordedFrames(frames_), each);
    } else if (fps_) {
      run_to_end(play_, SimulatedFrames(clock_, frame_rate(*fps_, clock_), inputs_), each);
    } else {
      run_to_end(play_, StampedFrames(clock_, inputs_), each);
    }
    return play_.result();
  }

private:
  ClockSettings clock_;
  std::optional<double> fps_;
  std::span<const Frame> frames_;
  bool on_game_clock_;
  std::vector<Input> delayed_;
  std::span<const Input> inputs_;
  Play play_;
};

Result replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
              const PlayOptions& options = {});

}  // namespace sengoku
