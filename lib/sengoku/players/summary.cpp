#include "sengoku/players/summary.hpp"

#include <algorithm>
#include <cmath>

namespace sengoku {
namespace {

constexpr std::size_t most_hardest = 3;
constexpr double deviations_of_chance = 3.5;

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

bool surely_harder(const PartTally& part, const PartTally& other) {
  return *other.score.accuracy() - *part.score.accuracy() >
         deviations_of_chance * std::sqrt(part.variance() + other.variance());
}

}  // namespace

void PartTally::add(const PartScore& play) {
  if (const std::optional<double> accuracy = play.accuracy())
    merge({play, 1, *accuracy, *accuracy * *accuracy});
}

void PartTally::merge(const PartTally& other) {
  score.add(other.score);
  plays += other.plays;
  accuracy_sum += other.accuracy_sum;
  accuracy_squares += other.accuracy_squares;
}

// A few plays can agree by luck, so it is at least what notes that were all or nothing would give.
double PartTally::variance() const {
  const auto count = static_cast<double>(plays);
  const double of_plays = (accuracy_squares - accuracy_sum * accuracy_sum / count) / count / count;
  const auto notes = static_cast<double>(score.judged);
  const double share = (score.accuracy_sum + 1) / (notes + 2);
  return std::max(of_plays, share * (1 - share) / notes);
}

std::vector<std::size_t> hardest_parts(std::span<const PartTally> parts) {
  std::vector<std::size_t> order;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (parts[i].plays > 0) order.push_back(i);
  }
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return *parts[i].score.accuracy(); });
  for (std::size_t count = 1; count <= most_hardest && count < order.size(); ++count) {
    const auto stands_out = [&](std::size_t hard) {
      return std::ranges::all_of(std::span(order).subspan(count),
                                 [&](std::size_t other) { return surely_harder(parts[hard], parts[other]); });
    };
    if (!std::ranges::all_of(std::span(order).first(count), stands_out)) continue;
    order.resize(count);
    std::ranges::sort(order);  // Their order among themselves is chance.
    return order;
  }
  return {};
}

void PlayTally::add(const Result& result, const Rules& rules, std::span<const Part> parts) {
  const DuelState& duel = result.duel;
  if (duel.accuracy) accuracies_.push_back(*duel.accuracy);
  if (const std::optional<Seconds> offset = duel.mean_offset()) offsets_ms_.push_back(to_ms(*offset));
  if (duel.decided_at) decided_at_.push_back(*duel.decided_at);
  scores_.push_back(duel.score);
  player_healths_.push_back(duel.player_health);
  rival_healths_.push_back(duel.rival_health);
  won_ += duel.outcome == Outcome::won ? 1 : 0;
  lost_ += duel.outcome == Outcome::lost ? 1 : 0;
  starved_ += result.pool.ever_starved() ? 1 : 0;
  parts_.resize(parts.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    PartScore score;
    score.add(parts[i], result, rules);
    parts_[i].add(score);
  }
}

void PlayTally::merge(const PlayTally& other) {
  for (const auto figure : {&PlayTally::accuracies_, &PlayTally::scores_, &PlayTally::offsets_ms_,
                            &PlayTally::decided_at_, &PlayTally::player_healths_, &PlayTally::rival_healths_})
    (this->*figure).insert((this->*figure).end(), (other.*figure).begin(), (other.*figure).end());
  won_ += other.won_;
  lost_ += other.lost_;
  starved_ += other.starved_;
  parts_.resize(std::max(parts_.size(), other.parts_.size()));
  for (std::size_t i = 0; i < other.parts_.size(); ++i) parts_[i].merge(other.parts_[i]);
}

RateSummary PlayTally::summarise(double fps) && {
  const auto share = [&](std::size_t count) {
    return static_cast<double>(count) / static_cast<double>(std::max<std::size_t>(1, plays()));
  };
  RateSummary summary{.fps = fps,
                      .plays = plays(),
                      .accuracy = distribution_of(accuracies_),
                      .score = distribution_of(scores_),
                      .mean_offset_ms = distribution_of(offsets_ms_),
                      .decided_at = distribution_of(decided_at_),
                      .player_health = distribution_of(player_healths_),
                      .rival_health = distribution_of(rival_healths_),
                      .won_share = share(won_),
                      .lost_share = share(lost_),
                      .undecided_share = share(plays() - won_ - lost_),
                      .starved_share = share(starved_),
                      .hardest = hardest_parts(parts_)};
  for (const PartTally& part : parts_) summary.parts.push_back(part.score);
  return summary;
}

void sort_from_easiest(std::vector<SimulationReport>& reports) {
  std::ranges::stable_sort(reports, {}, [](const SimulationReport& report) {
    return -report.rates.front().accuracy.value_or(Distribution()).mean;
  });
}

}  // namespace sengoku
