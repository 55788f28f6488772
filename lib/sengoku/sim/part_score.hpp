// Accuracy and offset for a section of a song.
#pragma once

#include <optional>

#include "sengoku/game/song.hpp"

namespace sengoku {

/// Sums over a part's notes, of one play or of many.
struct PartScore {
  std::size_t judged = 0;
  std::size_t hits = 0;
  double accuracy_sum = 0;
  Seconds offset_sum = 0;

  void add(const Part& part, const Result& result, const Rules& rules);
  void add(const PartScore& other);
  std::optional<double> accuracy() const;
  std::optional<Seconds> mean_offset() const;
};

}  // namespace sengoku
