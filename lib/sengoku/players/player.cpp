#include "sengoku/players/player.hpp"

namespace sengoku {

std::vector<Input> perform(std::span<const TimedNote> notes, const Player& player, Random random,
                           const Rules& /*rules*/) {
  std::vector<Input> inputs;
  inputs.reserve(notes.size());
  for (const TimedNote& note : notes) {
    if (random.chance(player.skips)) continue;
    const Seconds press = note.time + player.bias + (player.spread > 0 ? player.spread * random.normal() : 0);
    inputs.push_back({.time = press, .lane = note.lane});
    if (player.let_go > 0 && note.hold && random.chance(player.let_go)) {
      const Seconds release = press + random.uniform() * (note.end - note.time);
      inputs.push_back({.time = release, .lane = note.lane, .action = Action::release});
    }
  }
  sort_inputs(inputs);
  return inputs;
}

}  // namespace sengoku
