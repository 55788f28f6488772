// Watching a play as it runs. Call `after` with each frame once the play has stepped it.
#pragma once

#include <vector>

#include "sengoku/game/song.hpp"
#include "sengoku/sim/play.hpp"
#include "sengoku/sim/trace.hpp"

namespace sengoku {

/// Notices snaps.
class ClockWatch {
public:
  /// How far the clock jumped, if it snapped on this frame.
  std::optional<Seconds> after(const Play& play, const Frame& frame);

private:
  Seconds now_ = 0;
  Seconds song_time_ = 0;
  std::size_t snaps_ = 0;
};

/// Every bus event and snap, in the order they happen. The play must outlive the tracer.
class Tracer {
public:
  explicit Tracer(Play& play);
  void after(const Frame& frame);
  std::vector<TraceEvent> take() { return std::move(events_); }

private:
  template <class... Events>
  void listen(BasicBus<Events...>& bus);

  const Play& play_;
  ClockWatch clock_;
  std::vector<TraceEvent> events_;
  std::size_t frame_start_ = 0;
  Subscriptions subscriptions_;
};

class TimelineMaker {
public:
  /// Frames outside the song's length count toward its first or last step.
  TimelineMaker(const Play& play, const Song& song);
  void after(const Frame& frame);
  Timeline take() { return std::move(timeline_); }

private:
  const Play& play_;
  ClockWatch clock_;
  Seconds audio_ = absent;
  Timeline timeline_;
};

}  // namespace sengoku
