#include "sengoku/sim/score.hpp"

#include <algorithm>

namespace sengoku {

Score::Score(Bus& bus, Rules rules) : rules_(std::move(rules)) {
  reset();
  subscriptions_.add(bus.on<DuelBegin>([this](const DuelBegin&) { reset(); }));
  subscriptions_.add(bus.on<NoteHit>([this](const Hit& hit) { reward(hit); }));
  subscriptions_.add(bus.on<HoldBegin>([this](const Hit& hit) { reward(hit); }));
  subscriptions_.add(bus.on<NoteMiss>([this](const NoteMiss&) {
    ++state_.misses;
    punish();
  }));
  subscriptions_.add(bus.on<HoldEnd>([this](const HoldEnd& end) {
    if (end.completed) {
      ++state_.holds_completed;
      state_.score += rules_.hold_score;
    } else {
      ++state_.holds_dropped;
      punish();
    }
  }));
}

void Score::reset() {
  state_ = {.player_health = rules_.player_health,
            .rival_health = rules_.rival_health,
            .hits = std::vector<std::size_t>(rules_.windows.size())};
}

inline void Score::reward(const Hit& hit) {
  const Window& window = rules_.windows[hit.window];
  const int steps = state_.combo / rules_.combo_step;
  state_.score += window.score * std::min<double>(rules_.max_multiplier, 1 + steps);
  state_.max_combo = std::max(state_.max_combo, ++state_.combo);
  ++state_.hits[hit.window];
  state_.offsets.add(hit.offset);
  wound(state_.rival_health, window.damage, Outcome::won);
}

void Score::punish() {
  state_.combo = 0;
  wound(state_.player_health, rules_.miss_damage, Outcome::lost);
}

inline void Score::wound(double& health, double damage, Outcome if_fatal) {
  health = std::max(0.0, health - damage);
  if (state_.outcome == Outcome::undecided && health == 0) state_.outcome = if_fatal;
}

}  // namespace sengoku
