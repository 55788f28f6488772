// Simulated plays of one chart by one kind of player on one kind of machine.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/players/player.hpp"

namespace sengoku {

/// A play depends only on the seed and its own number, so plays can run in any order and on any thread, and
/// play 7 is the same performance on every machine. The notes must outlive the simulator.
class Simulator {
public:
  Simulator(Settings settings, std::span<const TimedNote> notes, const Player& player, const Machine& machine,
            std::uint64_t seed);

  /// For notes that are proved never to starve. Plays may then leave the highway out, and their results' pool
  /// empty.
  void trust_the_pool() { pool_trusted_ = true; }

  /// With a `log`, also records the play's frames, inputs and calibration into it.
  Result play(std::uint64_t number, Log* log = nullptr) const;

private:
  Settings settings_;
  std::span<const TimedNote> notes_;
  Performer performer_;
  Machine machine_;
  std::uint64_t seed_;
  bool pool_trusted_ = false;
  std::vector<Frame> clock_run_;  ///< A steady machine's frames with their song times, shared by its plays.
};

}  // namespace sengoku
