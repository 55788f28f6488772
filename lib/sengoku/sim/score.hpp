// The game's `ST.state`: score, combo, accuracy, health and the outcome. It only listens, and never changes a
// judgement.
#pragma once

#include <algorithm>
#include <memory>
#include <span>

#include "sengoku/game/result.hpp"
#include "sengoku/sim/bus.hpp"

namespace sengoku {

/// A formula in place of ours; give `Settings::scoring` a function that makes one. It writes the `score`,
/// `combo`, `max_combo`, `accuracy`, both healths, `outcome` and `over` of a state whose counts are kept for
/// it.
class Scoring {
public:
  virtual ~Scoring() = default;

  /// Called once. Each of its handlers runs after the state has been reset, or has counted, for that event.
  virtual void listen(Bus& bus, Subscriptions& subscriptions, DuelState& state, const Rules& rules) = 0;
  /// After a frame's events. It is not called on every frame that had none.
  virtual void end_frame() {}
  /// `Settings::duel_ends` has come, and the duel is not over yet.
  virtual void time_up() {}
};

/// Keeps the duel's numbers from what it hears on a bus, starting afresh at each `duel.begin`.
class Score {
public:
  /// Without a `scoring`, our own formula applies. The game's is not published, so all of it is assumed.
  Score(Bus& bus, Rules rules, std::unique_ptr<Scoring> scoring = nullptr, Seconds duel_ends = never);

  /// Ends a frame, and with it perhaps the duel.
  void tick(Seconds song_time) {
    if (scoring_) scoring_->end_frame();
    if (at_least(song_time, duel_ends_)) [[unlikely]]
      time_up();
    if (state_.outcome != Outcome::undecided && !state_.decided_at) [[unlikely]]
      state_.decided_at = song_time;
  }
  /// With no event, a tick does nothing before this song time.
  Seconds due() const { return duel_ends_; }

  /// The game's `resetDuel`.
  void reset();

  /// Its `mean_offset` is the game's `ST.meanOffset`.
  const DuelState& state() const;
  std::optional<double> accuracy() const { return state().accuracy; }
  bool over() const { return state_.over; }

private:
  void hit(const Hit& hit);
  void miss();
  void end_hold(const HoldEnd& end);
  void time_up();

  // Our formula.
  void reward(const Window& window);
  void punish();
  void wound(double& health, double damage, Outcome if_fatal);

  Rules rules_;
  Seconds duel_ends_;
  mutable DuelState state_;  ///< Our formula weighs its accuracy only when it is read.
  std::unique_ptr<Scoring> scoring_;
  Subscriptions subscriptions_;
};

/// Our formula's, for a hit that follows this combo.
inline double multiplier(int combo, const Rules& rules) {
  const int steps = (combo + static_cast<int>(rules.combo_counted == ComboCounted::after)) / rules.combo_step;
  return std::min<double>(rules.max_multiplier, 1 + steps);
}

/// What a note counts toward accuracy.
inline double weight_of(const Judgement& judgement, const Rules& rules) {
  return judgement.hit() ? rules.windows[judgement.window].accuracy : 0;
}

/// The mean weight of the judged notes, given the hits in each window.
std::optional<double> accuracy_of(std::span<const std::size_t> hits, std::size_t judged, const Rules& rules);

}  // namespace sengoku
