// The stand-in games of tests/data/games, and generated duels for them.
#pragma once

#include <algorithm>

#include "lua/game.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/players/player.hpp"
#include "sengoku/project/games.hpp"

namespace sengoku::testing {

/// A copy of a stand-in, with more keys in its sengoku.json.
struct StandIn : Sandbox {
  Disk disk;
  Games games;
  std::shared_ptr<const GameFile> game;

  StandIn(const std::string& name, const std::string& keys, const std::string& program = {})
      : games(disk, {.lua = program}) {
    std::filesystem::copy(root() / "tests/data/games" / name, *this / "",
                          std::filesystem::copy_options::recursive);
    write("sengoku.json", "{" + keys + "}");
    game = games.in((*this / ".").string());
  }
};

/// A player who is off by `spread`, and at times leaves a note, lets a hold go or presses for nothing.
inline std::vector<Input> sloppy_inputs(const Song& song, Seconds spread, std::uint64_t seed) {
  Random random(seed);
  std::vector<Input> inputs;
  for (const TimedNote& note : song.notes) {
    const auto near = [&](Seconds time) { return time + spread * (random.uniform() + random.uniform() - 1); };
    const double habit = random.uniform() * 0.1 / spread;
    if (habit < 0.02) continue;
    const Seconds pressed = near(note.time) + (habit < 0.03 ? 0.3 : 0);
    inputs.push_back({.time = pressed, .lane = note.lane});
    inputs.push_back({.time = std::max(pressed + 0.03, habit < 0.2 ? 0 : near(note.end)),
                      .lane = note.lane,
                      .action = Action::release});
  }
  sort_inputs(inputs);
  return inputs;
}

}  // namespace sengoku::testing
