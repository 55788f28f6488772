// Score, combo and the duel. The game's formula is not published: all of this is assumed.
#pragma once

#include "sengoku/game/result.hpp"
#include "sengoku/sim/bus.hpp"

namespace sengoku {

/// Keeps the duel's numbers from what it hears on a bus, starting afresh at each `duel.begin`.
class Score {
public:
  Score(Bus& bus, Rules rules);

  /// The game's `resetDuel`.
  void reset();

  const DuelState& state() const { return state_; }
  std::optional<double> accuracy() const { return state_.accuracy(rules_); }

private:
  void reward(const Hit& hit);
  void punish();
  void wound(double& health, double damage, Outcome if_fatal);

  Rules rules_;
  DuelState state_;
  Subscriptions subscriptions_;
};

}  // namespace sengoku
