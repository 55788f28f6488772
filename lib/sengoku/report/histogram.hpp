#pragma once

#include <algorithm>
#include <vector>

#include "sengoku/game/result.hpp"

namespace sengoku {

/// The hits in `bins` equal steps from `-reach` to `reach`.
inline std::vector<std::size_t> offset_histogram(const Result& result, Seconds reach, std::size_t bins) {
  std::vector<std::size_t> counts(bins);
  const auto size = static_cast<double>(bins);
  for (const Judgement& judgement : result.judgements) {
    if (judgement.hit())
      ++counts[static_cast<std::size_t>(
          std::clamp((judgement.offset / reach + 1) / 2 * size, 0.0, size - 1))];
  }
  return counts;
}

}  // namespace sengoku
