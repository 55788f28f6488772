// Plays that the game has judged, in a form that the model can be held to thousands of times a second.
#pragma once

#include "sengoku/learn/script.hpp"

namespace sengoku {

/// One play of the game's.
class Exhibit {
public:
  /// `rules` have the game's windows. The trial must outlive the exhibit.
  Exhibit(const Trial& trial, const Rules& rules, bool on_game_clock);

  /// How far the model is from the game on one layer, which must not be the score: 0 if they agree. The
  /// settings are put on the play's own stage.
  int distance(Layer layer, Settings& settings) const;

  /// Has the distance of the judgements count the longest combo too, for a little.
  void weigh_combo() { max_combo_ = trial_->number("maxCombo"); }

  /// Multiplies every distance.
  void weigh(int weight) { weight_ = weight; }

  const Trial& trial() const { return *trial_; }
  const Log& log() const { return log_; }

private:
  int clock_distance(const ClockSettings& settings) const;

  const Trial* trial_;
  Log log_;
  std::vector<Judgement> judgements_;  ///< An offset that the game does not give is `absent`.
  std::optional<double> max_combo_;
  int weight_ = 1;
};

/// Of those trials that ran.
std::vector<Exhibit> exhibits_of(std::span<const Trial* const> trials, const Rules& rules,
                                 bool on_game_clock = true);

/// The windows that the game's results name, narrowest first, at rough widths. Ours, if it names no others.
std::vector<Window> windows_in(std::span<const Trial* const> trials, bool all_seen);

}  // namespace sengoku
