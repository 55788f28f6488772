// Many simulated plays as a few figures.
#pragma once

#include <span>
#include <vector>

#include "sengoku/players/simulation_report.hpp"

namespace sengoku {

/// Keeps three numbers a play. Sums depend on the order of adding, so merge in a fixed one.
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
  std::vector<PartScore> parts_;
  std::size_t won_ = 0;
  std::size_t starved_ = 0;
};

}  // namespace sengoku
