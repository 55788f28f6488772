// Getting through a play quickly. Nothing here is a rule of the game: stepping every frame gives the same
// result, and a test holds the two equal under every setting.
#pragma once

#include <algorithm>
#include <span>

#include "sengoku/sim/play.hpp"

namespace sengoku {

/// On most frames no input arrives and no part has a deadline. Such a frame is *quiet*, and needs only the
/// clock. Each part says when it is next `due`; the skipper runs the clock up to there, and steps that frame.
class Skipper {
public:
  explicit Skipper(Play& play) : play_(play) {}

  /// As `play.step(frames.next())` until the frames or the duel are over.
  template <class Frames>
  void run(Frames frames) {
    while (!frames.are_over(play_.finished()) && !play_.over()) play_.step(next_busy(frames));
  }

  /// As `play.step_at` on each of a steady machine's frames, whose song times are known and never go back.
  /// Those can be jumped over. False if the play outlasts them.
  bool run_clocked(std::span<const Frame> frames, double fps) {
    const auto last = static_cast<double>(frames.size() - 1);
    for (std::size_t next = 0; !play_.finished(); ++next) {
      if (next == frames.size()) return false;
      const Due due = this->due();
      // Song time is close to the wall clock, so this guess is the busy frame or near it.
      const double guess = std::clamp(std::min(due.now, due.song_time) * fps + 1, 0.0, last);
      std::size_t busy = std::max(next, static_cast<std::size_t>(guess));
      while (busy > next && due.by(frames[busy - 1].now, frames[busy - 1].song_time)) --busy;
      if (busy > next) passed(busy - next, frames[busy - 1].song_time);
      next = busy;
      play_.step_at(frames[busy].now, frames[busy].song_time);
    }
    return true;
  }

private:
  struct Due {
    Seconds now = -never;
    Seconds song_time = -never;

    bool by(Seconds wall, Seconds song) const { return wall >= now || song >= song_time; }
  };

  /// A little early, which does no harm, as each part makes its own exact comparison.
  Due due() const {
    constexpr Seconds early = 1e-6;
    if (play_.frames_ == 0) return {};
    // The last input always gets its frame, because the play cannot finish before it.
    std::span<const Input> inputs = play_.unseen_;
    while (inputs.size() > 1 && !play_.conductor_.awaits(inputs.front())) inputs = inputs.subspan(1);
    return {
        .now = inputs.empty() ? never : inputs.front().time - early,
        .song_time = std::min({play_.conductor_.due(), play_.score_.due(), play_.highway_.due()}) - early};
  }

  /// Runs the clock through the quiet frames, and returns the next that is not, or else the last. It works on
  /// copies and calls nothing, so that they stay in registers.
  template <class Frames>
  Frame next_busy(Frames& source) {
    Clock& clock = play_.clock_;
    if (!clock.running()) return source.next();
    const Due due = this->due();
    Frames frames = source;
    Frame reading = clock.reading();
    Seconds furthest = -never;
    for (std::size_t quiet = 0;; ++quiet) {
      const Frame& frame = frames.next();
      const Clock::Step step = clock.after(reading, frame.now, frame.audio);
      if (step.snapped || due.by(frame.now, step.reading.song_time) || frames.are_over(false)) {
        source = frames;
        clock.resume(reading);
        passed(quiet, furthest);
        return frame;
      }
      reading = step.reading;
      furthest = std::max(furthest, reading.song_time);
    }
  }

  /// On quiet frames the highway only hands out bodies, and one tick at their furthest time hands out the
  /// same.
  void passed(std::size_t frames, Seconds furthest) {
    play_.frames_ += frames;
    if (frames > 0) play_.highway_.tick(furthest);
  }

  Play& play_;
};

}  // namespace sengoku
