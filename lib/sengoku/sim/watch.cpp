#include "sengoku/sim/watch.hpp"

namespace sengoku {
namespace {

constexpr std::size_t timeline_steps = 600;
constexpr Seconds timeline_tail = 1;

}  // namespace

std::optional<Seconds> ClockWatch::after(const Play& play, const Frame& frame) {
  const Seconds free_run =
      std::exchange(song_time_, play.song_time()) + frame.now - std::exchange(now_, frame.now);
  if (std::exchange(snaps_, play.clock().snaps()) == play.clock().snaps()) return std::nullopt;
  return play.song_time() - free_run;
}

template <class... Events>
void Tracer::listen(BasicBus<Events...>& bus) {
  const auto note = [this](const auto& event) {
    events_.push_back({.frame = play_.frames() - 1, .song_time = play_.song_time(), .topic = event.topic});
    if constexpr (requires { event.id; }) events_.back().note = event.id;
  };
  (subscriptions_.add(bus.template on<Events>(note)), ...);
}

Tracer::Tracer(Play& play) : play_(play) { listen(play.bus()); }

void Tracer::after(const Frame& frame) {
  if (const std::optional<Seconds> jump = clock_.after(play_, frame)) {
    // The clock is a frame's first step, so its snap goes before the frame's events.
    events_.insert(
        events_.begin() + static_cast<std::ptrdiff_t>(frame_start_),
        {.frame = play_.frames() - 1, .song_time = play_.song_time(), .topic = "clock.snap", .jump = jump});
  }
  frame_start_ = events_.size();
}

TimelineMaker::TimelineMaker(const Play& play, const Song& song) : play_(play) {
  const Interval extent = song.extent();
  timeline_.start = extent.from;
  timeline_.step = (extent.until + timeline_tail - extent.from) / timeline_steps;
  timeline_.steps.resize(timeline_steps);
}

void TimelineMaker::after(const Frame& frame) {
  const double place =
      std::clamp<double>((play_.song_time() - timeline_.start) / timeline_.step, 0, timeline_steps - 1);
  Timeline::Step& step = timeline_.steps[static_cast<std::size_t>(place)];
  ++step.frames;
  const PerPool<int> wanted = play_.highway().report().wanted;
  for (const Lane lane : lanes) {
    for (const bool hold : {false, true})
      step.wanted.at(lane, hold) = std::max(step.wanted.at(lane, hold), wanted.at(lane, hold));
  }
  step.player_health = play_.score().state().player_health;
  step.rival_health = play_.score().state().rival_health;

  const std::optional<Seconds> jump = clock_.after(play_, frame);
  if (!present(frame.audio) || std::exchange(audio_, frame.audio) == frame.audio) return;
  const Seconds error = jump ? -*jump : play_.song_time() - frame.audio;
  step.snaps += jump ? 1 : 0;
  step.least_error = std::min(step.least_error, error);
  step.most_error = std::max(step.most_error, error);
}

}  // namespace sengoku
