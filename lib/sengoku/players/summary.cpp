#include "sengoku/players/summary.hpp"

#include <algorithm>

namespace sengoku {
namespace {

/// Percentiles lie between the two nearest values.
std::optional<Distribution> distribution_of(std::vector<double>& values) {
  if (values.empty()) return std::nullopt;
  std::sort(values.begin(), values.end());
  const auto percentile = [&](double share) {
    const double place = share * static_cast<double>(values.size() - 1);
    const auto below = static_cast<std::size_t>(place);
    const double above = values[std::min(below + 1, values.size() - 1)];
    return values[below] + (place - static_cast<double>(below)) * (above - values[below]);
  };
  Tally tally;
  for (const double value : values) tally.add(value);
  return Distribution{
      .mean = *tally.mean(), .p5 = percentile(0.05), .p50 = percentile(0.5), .p95 = percentile(0.95)};
}

void append(std::vector<double>& to, const std::vector<double>& from) {
  to.insert(to.end(), from.begin(), from.end());
}

}  // namespace

void PlayTally::add(const Result& result, const Rules& rules, std::span<const Part> parts) {
  if (const std::optional<double> accuracy = result.duel.accuracy(rules)) accuracies_.push_back(*accuracy);
  if (const std::optional<Seconds> offset = result.duel.mean_offset()) offsets_ms_.push_back(to_ms(*offset));
  scores_.push_back(result.duel.score);
  won_ += result.duel.outcome == Outcome::won ? 1 : 0;
  starved_ += result.pool.ever_starved() ? 1 : 0;
  parts_.resize(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) parts_[i].add(parts[i], result, rules);
}

void PlayTally::merge(const PlayTally& other) {
  append(accuracies_, other.accuracies_);
  append(scores_, other.scores_);
  append(offsets_ms_, other.offsets_ms_);
  won_ += other.won_;
  starved_ += other.starved_;
  parts_.resize(std::max(parts_.size(), other.parts_.size()));
  for (std::size_t i = 0; i < other.parts_.size(); ++i) parts_[i].add(other.parts_[i]);
}

RateSummary PlayTally::summarise(double fps) && {
  const auto plays = static_cast<double>(std::max<std::size_t>(1, scores_.size()));
  return {.fps = fps,
          .plays = scores_.size(),
          .accuracy = distribution_of(accuracies_),
          .score = distribution_of(scores_),
          .mean_offset_ms = distribution_of(offsets_ms_),
          .won_share = static_cast<double>(won_) / plays,
          .starved_share = static_cast<double>(starved_) / plays,
          .parts = std::move(parts_)};
}

}  // namespace sengoku
