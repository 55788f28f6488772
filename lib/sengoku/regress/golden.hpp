#pragma once

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// The song time of one frame, and a checksum of those since the checkpoint before.
struct Checkpoint {
  std::size_t frame = 0;
  Seconds song_time = 0;
  double checksum = 0;
  Position position = 0;
};

/// How the game's clock ran through a duel, in a few lines.
struct GameClock {
  std::size_t frames = 0;
  bool ended = false;  ///< By the game, on the last of them.
  std::vector<Checkpoint> checkpoints;
  Position position = 0;
};

/// The result that a log is expected to give, and what it was made with.
struct Golden {
  Record result;
  std::optional<GameClock> game;  ///< Only if the result is the game's own, and not the model's.
  Fingerprint chart;
  std::vector<Assignment> settings;
};

}  // namespace sengoku
