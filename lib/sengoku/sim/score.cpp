#include "sengoku/sim/score.hpp"

#include <algorithm>
#include <stdexcept>

namespace sengoku {

Score::Score(Bus& bus, Rules rules, std::unique_ptr<Scoring> scoring, Seconds duel_ends)
    : rules_(std::move(rules)), duel_ends_(duel_ends), scoring_(std::move(scoring)) {
  if (rules_.combo_step < 1) throw std::invalid_argument("rules.comboStep must be at least 1");
  reset();
  subscriptions_.add(bus.on<DuelBegin>([this](const DuelBegin&) { reset(); }));
  subscriptions_.add(bus.on<NoteHit>([this](const Hit& note) { hit(note); }));
  subscriptions_.add(bus.on<NoteMiss>([this](const NoteMiss&) { miss(); }));
  subscriptions_.add(bus.on<HoldEnd>([this](const HoldEnd& end) { end_hold(end); }));
  if (rules_.hold_verdict == HoldVerdict::head)
    subscriptions_.add(bus.on<HoldBegin>([this](const Hit& head) { hit(head); }));
  if (scoring_) {
    scoring_->listen(bus, subscriptions_, state_, rules_);
  } else if (rules_.hold_tick_score > 0) {
    subscriptions_.add(bus.on<HoldTick>([this](const HoldTick&) { state_.score += rules_.hold_tick_score; }));
  }
}

void Score::reset() {
  state_ = {.player_health = rules_.player_health,
            .rival_health = rules_.rival_health,
            .hits = std::vector<std::size_t>(rules_.windows.size())};
}

inline void Score::hit(const Hit& hit) {
  ++state_.hits.at(hit.window);
  state_.offsets.add(hit.offset);
  if (!scoring_) reward(rules_.windows[hit.window]);
}

void Score::miss() {
  ++state_.misses;
  if (!scoring_) punish();
}

void Score::end_hold(const HoldEnd& end) {
  ++(end.completed ? state_.holds_completed : state_.holds_dropped);
  if (rules_.hold_verdict != HoldVerdict::head) {
    end.completed ? hit(end.head) : miss();
  } else if (!end.completed && !scoring_) {
    punish();
  }
  if (end.completed && !scoring_) state_.score += rules_.hold_score;
}

void Score::time_up() {
  if (scoring_ && !state_.over) scoring_->time_up();
  state_.over = true;
}

// ---- Our formula

inline void Score::reward(const Window& window) {
  state_.score += window.score * multiplier(state_.combo, rules_);
  state_.max_combo = std::max(state_.max_combo, ++state_.combo);
  wound(state_.rival_health, window.damage, Outcome::won);
}

void Score::punish() {
  state_.combo = 0;
  wound(state_.player_health, rules_.miss_damage, Outcome::lost);
}

inline void Score::wound(double& health, double damage, Outcome if_fatal) {
  // Ten blows of 0.1 empty a bar of 1, whatever rounding leaves of it.
  if ((health -= damage) > damage * 1e-6) return;
  health = 0;
  if (state_.outcome == Outcome::undecided) state_.outcome = if_fatal;
  const KnockOut fallen = if_fatal == Outcome::won ? KnockOut::rival : KnockOut::player;
  state_.over |= rules_.knock_out == fallen || rules_.knock_out == KnockOut::either;
}

const DuelState& Score::state() const {
  if (!scoring_) state_.accuracy = accuracy_of(state_.hits, state_.judged(), rules_);
  return state_;
}

std::optional<double> accuracy_of(std::span<const std::size_t> hits, std::size_t judged, const Rules& rules) {
  if (judged == 0) return std::nullopt;
  double sum = 0;
  for (std::size_t i = 0; i < hits.size(); ++i)
    sum += static_cast<double>(hits[i]) * rules.windows[i].accuracy;
  return sum / static_cast<double>(judged);
}

}  // namespace sengoku
