// What `learn` finds out about a game, by asking it or from recordings of it.
#pragma once

#include "sengoku/learn/edges.hpp"
#include "sengoku/learn/fit.hpp"

namespace sengoku {

struct Lesson {
  std::vector<Assignment> measured;  ///< Those of the first stage.
  std::vector<Stage> stages;         ///< Each with the `measured` values in which it differs.
  bool formula_proved = false;
  std::vector<Unsettled> unsettled;

  // Only from asking the game.
  std::vector<Venue> venues;
  Settings aim;  ///< The model as it was fitted, including what is not pinned down.
  std::vector<Trial> sweeps;
  std::vector<std::string> deaf_to;  ///< What the game takes no notice of.

  /// The game as it will be read once this is written down.
  Game applied_to(Game game) const;
};

/// Each venue has its stage and lead-in. There is at least one.
Lesson learn_from_game(std::vector<Venue> venues, const RunTrials& run);

/// Each trial has the log's own record as its `game`.
Lesson learn_from_logs(std::span<const Trial> logs);

}  // namespace sengoku
