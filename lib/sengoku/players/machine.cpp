#include "sengoku/players/machine.hpp"

namespace sengoku {
namespace {

std::vector<Seconds> place_stalls(const Mishap& stalls, Seconds until, Random& random) {
  std::vector<Seconds> places;
  if (stalls.per_minute == 0) return places;
  const auto gap = [&] { return 2 * random.uniform() * 60 / stalls.per_minute; };
  for (Seconds place = gap(); place < until;) {
    places.push_back(place);
    place += gap();
  }
  return places;
}

std::span<const Input> to_wall_time(std::vector<Input>& inputs, const Machine& machine,
                                    const std::vector<Seconds>& stalls) {
  std::size_t past = 0;
  for (Input& input : inputs) {
    while (past < stalls.size() && stalls[past] < input.time) ++past;
    input.time += machine.latency + static_cast<double>(past) * machine.stalls.length;
  }
  return inputs;
}

}  // namespace

MachineFrames::MachineFrames(const ClockSettings& clock, const Machine& machine, Random random,
                             std::vector<Input>& inputs)
    : machine_(machine),
      random_(random),
      stalls_(std::make_shared<std::vector<Seconds>>(
          place_stalls(machine.stalls, inputs.empty() ? 0 : inputs.back().time, random_))),
      steady_(clock, machine.fps, to_wall_time(inputs, machine, *stalls_)) {}

Frame MachineFrames::next() {
  Seconds planned = steady_.next().now;
  while (planned < hitch_ends_) planned = steady_.next().now;
  if (random_.chance(machine_.hitches.per_minute / 60 / machine_.fps))
    hitch_ends_ = planned + machine_.hitches.length;
  now_ = std::max(now_, machine_.jitter > 0 ? planned + machine_.jitter * random_.normal() : planned);
  return {.now = now_, .audio = steady_.audio_at(music_at(now_))};
}

Seconds MachineFrames::music_at(Seconds now) {
  for (;; ++stalls_past_) {
    const Seconds music = now - static_cast<double>(stalls_past_) * machine_.stalls.length;
    if (stalls_past_ == stalls_->size() || music < (*stalls_)[stalls_past_]) return music;
    if (music < (*stalls_)[stalls_past_] + machine_.stalls.length) return (*stalls_)[stalls_past_];
  }
}

}  // namespace sengoku
