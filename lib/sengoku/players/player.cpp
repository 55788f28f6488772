#include "sengoku/players/player.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sengoku/sim/conductor.hpp"

namespace sengoku {
namespace {

constexpr Seconds density_span = 2;
constexpr double most_load = 8;

// What people do beside a normal error, fitted to real plays; see docs/simulate.md.
constexpr double carried_over = 0.3;  ///< Of one error, into the next.
constexpr double fumbles = 0.08;      ///< The share of presses whose error is several times the usual.
constexpr double fumble_size = 3;
constexpr double skips_after_a_skip = 0.15;

/// Errors with a mean of 0 and a deviation of 1.
class Errors {
public:
  explicit Errors(bool human) : human_(human) {}

  double next(Random& random) {
    if (!human_) return random.normal();
    last_ = carried_over * last_ + std::sqrt(1 - carried_over * carried_over) * random.normal();
    const double usual = 1 / std::sqrt(1 + fumbles * (fumble_size * fumble_size - 1));
    return last_ * (random.chance(fumbles) ? fumble_size * usual : usual);
  }

private:
  bool human_;
  double last_ = 0;
};

/// Inputs come nearly in order, so each goes back a few places at most, and only wild ones need a full sort.
void put_in_order(std::vector<Input>& inputs) {
  constexpr std::size_t reach = 16;
  for (std::size_t next = 1; next < inputs.size(); ++next) {
    for (std::size_t place = next; place > 0 && exceeds(inputs[place - 1].time, inputs[place].time);
         --place) {
      if (next - place == reach) return sort_inputs(inputs);
      std::swap(inputs[place - 1], inputs[place]);
    }
  }
}

}  // namespace

std::vector<double> densities(std::span<const TimedNote> notes) {
  std::vector<double> all(notes.size());
  for (std::size_t first = 0, last = 0; last < notes.size(); ++last) {
    while (first < last && at_least(notes[last].time - notes[first].time, density_span)) ++first;
    all[last] = static_cast<double>(last - first + 1) / density_span;
  }
  return all;
}

Performer::Performer(std::span<const TimedNote> notes, const Player& player, const Rules& rules)
    : player_(player), releases_(rules.release == Release::graded) {
  require_playable(notes);
  const std::vector<double> density = player.plain() ? std::vector<double>() : densities(notes);
  tasks_.reserve(notes.size());
  for (std::size_t i = 0; i < notes.size(); ++i) {
    const double load = player.plain() ? 1 : std::min(density[i] / player.pace, most_load);
    tasks_.push_back(
        {.note = notes[i], .spread = player.spread * std::sqrt(load), .skips = player.skips * load * load});
  }
}

std::vector<Input> Performer::perform(Random random) const {
  std::vector<Input> inputs;
  inputs.reserve(tasks_.size());
  Errors errors(!player_.plain());
  PerLane<Seconds> key_up{-never, -never, -never, -never};
  bool skipped = false;
  for (const Task& task : tasks_) {
    skipped =
        random.chance(skipped && !player_.plain() ? std::max(task.skips, skips_after_a_skip) : task.skips);
    if (skipped) continue;
    const TimedNote& note = task.note;
    const auto aim = [&](Seconds at) {
      return at + player_.bias + (task.spread > 0 ? task.spread * errors.next(random) : 0);
    };
    const Seconds press = std::max(aim(note.time), key_up[note.lane - 1]);
    inputs.emplace_back() = {.time = press, .lane = note.lane};
    if (player_.let_go > 0 && note.hold && random.chance(player_.let_go)) {
      const Seconds release = press + random.uniform() * (note.end - note.time);
      inputs.push_back({.time = release, .lane = note.lane, .action = Action::release});
    } else if (releases_ && note.hold) {
      key_up[note.lane - 1] = std::max(press, aim(note.end));
      inputs.push_back({.time = key_up[note.lane - 1], .lane = note.lane, .action = Action::release});
    }
  }
  put_in_order(inputs);
  return inputs;
}

}  // namespace sengoku
