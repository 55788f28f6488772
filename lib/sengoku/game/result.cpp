#include "sengoku/game/result.hpp"

#include <algorithm>
#include <cmath>

namespace sengoku {

std::optional<double> Tally::mean() const {
  if (count_ == 0) return std::nullopt;
  return first_ + sum_ / static_cast<double>(count_);
}

std::optional<double> Tally::deviation() const {
  if (count_ == 0) return std::nullopt;
  const auto count = static_cast<double>(count_);
  return std::sqrt(std::max(0.0, (squares_ - sum_ * sum_ / count) / count));
}

}  // namespace sengoku
