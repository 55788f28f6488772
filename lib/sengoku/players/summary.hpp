// Many simulated plays as a few figures.
#pragma once

#include <span>
#include <vector>

#include "sengoku/players/simulation_report.hpp"

namespace sengoku {

/// One part of a song, over the plays that reached it.
struct PartTally {
  PartScore score;
  std::size_t plays = 0;
  double accuracy_sum = 0;
  double accuracy_squares = 0;

  void add(const PartScore& play);
  void merge(const PartTally& other);

  /// Of the part's accuracy, from one set of plays to another.
  double variance() const;
};

/// The fewest parts, up to three, that are each less accurate than every other by more than chance explains.
std::vector<std::size_t> hardest_parts(std::span<const PartTally> parts);

/// Keeps a few numbers a play. Sums depend on the order of adding, so merge in a fixed one.
class PlayTally {
public:
  void add(const Result& result, const Rules& rules, std::span<const Part> parts);
  void merge(const PlayTally& other);
  std::size_t plays() const { return scores_.size(); }
  RateSummary summarise(double fps) &&;

private:
  std::vector<double> accuracies_;
  std::vector<double> scores_;
  std::vector<double> offsets_ms_;
  std::vector<double> decided_at_;
  std::vector<double> player_healths_;
  std::vector<double> rival_healths_;
  std::vector<PartTally> parts_;
  std::size_t won_ = 0;
  std::size_t lost_ = 0;
  std::size_t starved_ = 0;
};

/// By their accuracy at the first frame rate, highest first.
void sort_from_easiest(std::vector<SimulationReport>& reports);

}  // namespace sengoku
