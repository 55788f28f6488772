#include "sengoku/sim/demo.hpp"

#include "sengoku/base/limits.hpp"

namespace sengoku {
namespace {

constexpr Seconds gap = 0.25;
constexpr Seconds hold_length = 0.75;
constexpr int hold_every = 5;
constexpr int miss_every = 7;
constexpr int drop_every = 3 * hold_every;

}  // namespace

Demo::Demo(Bus& bus, Highway& highway, Settings settings)
    : highway_(highway),
      lead_in_(settings.highway.approach),
      calibration_(settings.rules.lag()),
      conductor_(bus, std::move(settings)) {}

void Demo::start(Seconds length) {
  notes_.clear();
  inputs_.clear();
  for (int count = 1; lead_in_ + count * gap <= std::min(length, limits::play); ++count) {
    const Seconds time = lead_in_ + count * gap;
    const bool hold = count % hold_every == 0;
    const Lane lane = (count - 1) % lane_count + 1;
    notes_.push_back({.time = time, .end = hold ? time + hold_length : time, .lane = lane, .hold = hold});
    if (count % miss_every == 0) continue;
    inputs_.push_back({.time = time + calibration_, .lane = lane});
    if (count % drop_every == 0) {
      inputs_.push_back({.time = time + calibration_ + gap, .lane = lane, .action = Action::release});
    }
  }
  unseen_ = inputs_;
  song_time_ = 0;
  running_ = true;
  conductor_.begin(notes_);
}

void Demo::tick(Seconds elapsed) {
  if (!running_) return;
  song_time_ += elapsed;
  conductor_.tick(song_time_, take_arrived(unseen_, song_time_));
  highway_.tick(song_time_);
  running_ = !conductor_.done() || !highway_.empty();
}

void Demo::stop() {
  if (std::exchange(running_, false)) conductor_.begin({});
}

}  // namespace sengoku
