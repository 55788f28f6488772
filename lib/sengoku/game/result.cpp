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

std::optional<double> DuelState::accuracy(const Rules& rules) const {
  if (judged() == 0) return std::nullopt;
  double sum = 0;
  for (std::size_t i = 0; i < hits.size(); ++i)
    sum += static_cast<double>(hits[i]) * rules.windows[i].accuracy;
  return sum / static_cast<double>(judged());
}

}  // namespace sengoku
