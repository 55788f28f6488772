#include "sengoku/audio/line.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace sengoku::audio {
namespace {

constexpr Seconds widest_reach = 0.004;

/// Tukey's biweight: 1 on the line, and 0 from `reach` away.
double closeness(const Drift& point, const Line& line, Seconds reach) {
  const double miss = (point.drift - line.at(point.time)) / reach;
  const double near = std::max(0.0, 1 - miss * miss);
  return near * near;
}

/// The best of the lines through two of a few evenly spread points.
Line best_chord(std::span<const Drift> points) {
  const std::size_t stride = points.size() / 24 + 1;
  Line best{.intercept = points.front().drift};
  double most = 0;
  for (std::size_t i = 0; i < points.size(); i += stride) {
    for (std::size_t j = i + stride; j < points.size(); j += stride) {
      const double slope = (points[j].drift - points[i].drift) / (points[j].time - points[i].time);
      const Line line{.intercept = points[i].drift - slope * points[i].time, .slope = slope};
      double support = 0;
      for (const Drift& point : points) support += closeness(point, line, widest_reach);
      if (support <= most) continue;
      best = line;
      most = support;
    }
  }
  return best;
}

/// One round of reweighted least squares.
Line refitted(std::span<const Drift> points, const Line& line, Seconds reach) {
  double sum = 0;
  Drift mean;
  for (const Drift& point : points) {
    const double weight = closeness(point, line, reach);
    sum += weight;
    mean.time += weight * point.time;
    mean.drift += weight * point.drift;
  }
  if (sum == 0) return line;
  mean = {.time = mean.time / sum, .drift = mean.drift / sum};
  double covariance = 0;
  double variance = 0;
  for (const Drift& point : points) {
    const double lever = closeness(point, line, reach) * (point.time - mean.time);
    covariance += lever * (point.drift - mean.drift);
    variance += lever * (point.time - mean.time);
  }
  const double slope = variance > 1e-6 ? covariance / variance : line.slope;
  return {.intercept = mean.drift - slope * mean.time, .slope = slope};
}

}  // namespace

Line dominant_line(std::span<const Drift> points) {
  Line line = best_chord(points);
  for (int round = 0; round < 8; ++round) line = refitted(points, line, widest_reach);
  return line;
}

}  // namespace sengoku::audio
