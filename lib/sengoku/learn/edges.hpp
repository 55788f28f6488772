// Finding where the game changes its mind: one play is varied along a line, and each change is closed in on.
#pragma once

#include <functional>

#include "sengoku/learn/script.hpp"

namespace sengoku {

/// Has the game play each trial, and fills in its `game`.
using RunTrials = std::function<void(std::span<Trial>)>;

/// Plays that differ in one quantity.
struct Family {
  /// What is watched for a change, beside each note's verdict, the starved pool and the duel's end.
  enum class Watch { verdicts, totals, ending };

  std::string name;
  std::string title;  ///< What varies.
  Interval range;
  /// Writes one play, starting about `at`, and returns when it is over.
  std::function<Seconds(Script&, Seconds at, double quantity)> write;
  Watch watch = Watch::verdicts;
  bool cut_off = false;  ///< What it shows is only there if the play stops at once.
  bool whole = false;    ///< The quantity is a count, and not a time.
};

struct Edge {
  double below = 0;
  double above = 0;

  double value() const { return (below + above) / 2; }
};

/// One family, on one stage, with one calibration.
struct Exploration {
  Family family;
  const Venue* venue = nullptr;
  Seconds calibration = 0;
  std::vector<Edge> edges;    ///< Ascending.
  std::vector<Trial> trials;  ///< All that it took to find them.

  Trial trial_at(double quantity) const;
  /// The trials that lie closest to the edges, and a few from along the range.
  std::vector<const Trial*> closest() const;
  /// Plays to keep, on both sides of each edge. Those that need not be cut off share a play. Not yet run.
  std::vector<Trial> sweeps(const Venue& on) const;

  std::vector<double> quantities;  ///< Of `trials`.
};

/// Finds the edges of each, to 10 µs.
void explore(std::span<Exploration> explorations, const RunTrials& run);

}  // namespace sengoku
