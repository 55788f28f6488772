// Holding the learned model to the game, on plays that it was not fitted to.
#pragma once

#include "sengoku/learn/lesson.hpp"

namespace sengoku {

struct LayerProof {
  Layer layer = Layer::clock;
  std::size_t compared = 0;  ///< Plays in which the game says anything of this layer.
  std::size_t differing = 0;

  // If any differs.
  Trial smallest;
  Finding finding;
  std::vector<std::string> timeline;
  std::string saved;  ///< The log's file.

  bool agrees() const { return compared > 0 && differing == 0; }
};

/// Seeded duels on every stage, not yet run.
std::vector<Trial> fresh_duels(const Lesson& lesson);

/// One for each layer. With `run`, a play that differs is shrunk to the least that still does.
std::vector<LayerProof> prove(const Game& learned, std::span<const Trial> plays, const RunTrials& run = {});

}  // namespace sengoku
