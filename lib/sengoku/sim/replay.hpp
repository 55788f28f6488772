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
    if (!frames_.empty()) {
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
  std::vector<Input> delayed_;
  std::span<const Input> inputs_;
  Play play_;
};

Result replay(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
              const PlayOptions& options = {});

}  // namespace sengoku
