#include "sengoku/audio/tempo_change.hpp"

#include <algorithm>
#include <cmath>

namespace sengoku {
namespace {

/// A straight line, plus from `start` on a multiple of one of three shapes.
struct Model {
  TempoFault kind = TempoFault::splice;
  Seconds start = 0;
  Drift centre;
  double mean_shape = 0;
  double slope = 0;
  double size = 0;
  double error = never;  ///< The sum of the squared misses.

  double shape(Seconds time) const {
    const Seconds since = time - start;
    if (since <= 0) return 0;
    return kind == TempoFault::splice ? 1 : kind == TempoFault::step ? since : since * since;
  }

  Seconds miss(const Drift& point) const {
    return point.drift - centre.drift - slope * (point.time - centre.time) -
           size * (shape(point.time) - mean_shape);
  }
};

/// Least squares.
Model fit(std::span<const Drift> drift, TempoFault kind, Seconds start) {
  Model model{.kind = kind, .start = start};
  const auto count = static_cast<double>(drift.size());
  for (const Drift& point : drift) {
    model.centre.time += point.time / count;
    model.centre.drift += point.drift / count;
    model.mean_shape += model.shape(point.time) / count;
  }
  // Sums of products of time, shape and drift. The diagonal starts above 0 so that any points have a fit.
  double tt = 1e-9, ss = 1e-9, ts = 0, td = 0, sd = 0;
  for (const Drift& point : drift) {
    const double t = point.time - model.centre.time;
    const double s = model.shape(point.time) - model.mean_shape;
    const double d = point.drift - model.centre.drift;
    tt += t * t, ss += s * s, ts += t * s, td += t * d, sd += s * d;
  }
  const double determinant = tt * ss - ts * ts;
  if (determinant <= 0) return model;
  model.slope = (td * ss - sd * ts) / determinant;
  model.size = (sd * tt - td * ts) / determinant;
  model.error = 0;
  for (const Drift& point : drift) model.error += model.miss(point) * model.miss(point);
  return model;
}

/// Tries evenly spread starts, and then more finely around the best.
Model best_of_kind(std::span<const Drift> drift, TempoFault kind) {
  Model best{.kind = kind, .start = drift.front().time};
  const auto search = [&](Seconds from, Seconds length, int tries) {
    for (int i = 1; i < tries; ++i) {
      const Model model = fit(drift, kind, from + length * i / tries);
      if (model.error < best.error) best = model;
    }
    return length / tries;
  };
  const Seconds step = search(drift.front().time, drift.back().time - drift.front().time, 200);
  search(best.start - step, 2 * step, std::max(8, static_cast<int>(4 * step)));
  return best;
}

/// A splice is a jump from one point to the next, and could be anywhere between the two.
Model best_splice(std::span<const Drift> drift) {
  Model model = best_of_kind(drift, TempoFault::splice);
  const auto after = std::ranges::upper_bound(drift, model.start, {}, &Drift::time);
  if (after == drift.begin() || after == drift.end()) return model;
  const Drift& before = *std::prev(after);
  model.start = (before.time + after->time) / 2;
  if (std::abs(after->drift - before.drift) < 0.5 * std::abs(model.size)) model.error = never;
  return model;
}

/// A kind is taken over a simpler one only if it fits clearly better.
Model best_model(std::span<const Drift> drift) {
  Model best = best_splice(drift);
  for (const TempoFault kind : {TempoFault::step, TempoFault::ramp}) {
    const Model model = best_of_kind(drift, kind);
    if (model.error < 0.8 * best.error) best = model;
  }
  return best;
}

/// The longest opening of the track that one change explains.
std::span<const Drift> through_first_change(std::span<const Drift> drift, Seconds scatter) {
  const auto explained = [&](std::size_t count) {
    const Model model = best_model(drift.first(count));
    // A corner is rounded by the measuring, so the points beside the start may miss.
    return std::ranges::all_of(drift.first(count), [&](const Drift& point) {
      return std::abs(model.miss(point)) <= scatter || std::abs(point.time - model.start) < 1.5;
    });
  };
  if (explained(drift.size())) return drift;
  std::size_t good = std::min<std::size_t>(drift.size(), 3);
  for (std::size_t bad = drift.size(); bad - good > 1;) {
    const std::size_t middle = (good + bad) / 2;
    (explained(middle) ? good : bad) = middle;
  }
  return drift.first(good);
}

}  // namespace

TempoChange first_change(std::span<const Drift> drift, double bpm, Seconds tolerance) {
  const std::span<const Drift> opening = through_first_change(drift, tolerance * 2 / 3);
  const Model model = best_model(opening);
  TempoChange change{.kind = model.kind, .from = model.start, .bpm_before = bpm * (1 - model.slope)};
  const double growth = model.kind == TempoFault::ramp ? 2 * (opening.back().time - model.start) : 1;
  change.bpm_after = change.bpm_before - (model.kind == TempoFault::splice ? 0 : bpm * model.size * growth);
  change.jump = model.kind == TempoFault::splice ? model.size : 0;
  return change;
}

}  // namespace sengoku
