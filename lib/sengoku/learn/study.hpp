// All that is asked of the game on one stage.
#pragma once

#include <deque>

#include "sengoku/learn/edges.hpp"
#include "sengoku/learn/layers.hpp"

namespace sengoku {

/// The venue must outlive it. Lengths that may be in beats come out in seconds.
class Study {
public:
  /// `share` is the part of all the game's stages that this is. With an `earlier` study, what that found is
  /// taken over if it holds here too, and measured again only if it does not.
  Study(const Venue& venue, const RunTrials& run, double share, const Study* earlier);

  const Knowledge& known() const { return known_; }
  std::deque<Trial>& sweeps() { return sweeps_; }
  /// Every play that the formula can be checked by.
  Trials plays() const;

private:
  std::vector<Exploration*> explored(const std::vector<Family>& families, std::span<const Seconds> with);
  Exploration& explored(const Family& family);
  Trials kept(std::vector<Trial> trials);
  Trials kept_sweeps(std::span<Exploration* const> explorations);

  void study_judgements();
  void study_pool();
  bool takes_over(const Study& earlier);
  void study_ticks();
  void study_release_scale();
  void study_the_end();

  const Venue& venue_;
  const RunTrials& run_;
  std::size_t walks_;
  Knowledge known_{.thorough = true};
  std::deque<Exploration> explorations_;
  std::deque<Trial> sweeps_;
};

}  // namespace sengoku
