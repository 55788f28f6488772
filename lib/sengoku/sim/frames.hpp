// Where frames come from, and running a play on them. `each(frame)` is called after every frame.
#pragma once

#include <algorithm>
#include <cmath>
#include <span>

#include "sengoku/sim/skipper.hpp"

namespace sengoku {

/// A recording: the play stops with its last frame, finished or not.
class RecordedFrames {
public:
  explicit RecordedFrames(std::span<const Frame> frames) : next_(frames.begin()), end_(frames.end()) {}

  const Frame& next() { return *next_++; }
  bool are_over(bool /*play_finished*/) const { return next_ == end_; }

private:
  std::span<const Frame>::iterator next_;
  std::span<const Frame>::iterator end_;
};

/// Frames that go on for as long as the play needs them.
struct MadeUpFrames {
  static bool are_over(bool play_finished) { return play_finished; }
};

/// Made-up frames start at 0, or at the last one not after a first input that comes earlier.
inline double first_frame(std::span<const Input> inputs, double fps) {
  return inputs.empty() ? 0 : std::min(0.0, std::floor((inputs.front().time + instant) * fps));
}

/// For inputs stamped with the game's song time: a frame at each input and at each multiple of the game's
/// frame, with the audio exactly on time.
class StampedFrames : public MadeUpFrames {
public:
  StampedFrames(const ClockSettings& clock, std::span<const Input> inputs)
      : inputs_(inputs), length_(clock.frame), count_(first_frame(inputs, 1 / clock.frame)) {}

  Frame next() {
    const Seconds regular = count_ * length_;
    if (inputs_.empty() || exceeds(inputs_.front().time, regular)) {
      ++count_;
      return {.now = regular, .audio = regular};
    }
    const Seconds now = inputs_.front().time;
    if (at_least(now, regular)) ++count_;
    take_arrived(inputs_, now);
    return {.now = now, .audio = now};
  }

private:
  std::span<const Input> inputs_;
  Seconds length_;
  double count_;
};

/// The position that the engine reports when the audio is really at `position`. Documented: an 11.6 ms
/// quantum, read on a 21.7 ms frame.
inline Seconds quantised(Seconds position, Seconds quantum) {
  return std::floor(position / quantum + 1e-9) * quantum;
}

/// A steady frame rate, and audio that is reported in whole quanta. With a count-in, the first frame is the
/// duel's beginning, and there is no audio before 0.
class SimulatedFrames : public MadeUpFrames {
public:
  SimulatedFrames(const ClockSettings& clock, double fps, std::span<const Input> inputs = {})
      : fps_(fps),
        quantum_(clock.quantum),
        start_(clock.count_in() > 0 ? -clock.count_in() : -never),
        count_(clock.count_in() > 0 ? std::floor(start_ * fps) : first_frame(inputs, fps)) {}

  Frame next() {
    const Seconds now = std::max(start_, count_++ / fps_);
    return {.now = now, .audio = audio_at(now)};
  }

  Seconds audio_at(Seconds position) const {
    return position < 0 && start_ != -never ? absent : quantised(position, quantum_);
  }

private:
  double fps_;
  Seconds quantum_;
  Seconds start_;
  double count_;
};

/// As `each`: nobody is watching the frames.
struct Unwatched {};

template <class Frames, class Each = Unwatched>
void run_to_end(Play& play, Frames frames, Each each = {}) {
  if constexpr (std::is_same_v<Each, Unwatched>) {
    Skipper(play).run(frames);
  } else {
    while (!frames.are_over(play.finished()) && !play.over()) {
      const Frame frame = frames.next();
      play.step(frame);
      each(frame);
    }
  }
}

}  // namespace sengoku
