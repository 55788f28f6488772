#include "sengoku/formats/editors/osu_grid.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/editors/slice.hpp"

namespace sengoku::editors {
namespace {

constexpr Milliseconds snap_reach = 2 - to_ms(instant);

bool nearly_equal(double a, double b) { return std::abs(a - b) <= std::abs(a) * 1e-12; }

double rounded(double value, double scale) { return std::round(value * scale) / scale; }

/// How far from its tick a written time may be.
struct Reach {
  Milliseconds before = snap_reach;
  Milliseconds after = snap_reach;
};

/// An editor rounds a tick's time down, or to the nearest millisecond.
constexpr Reach as_rounded{.before = 1 + to_ms(instant), .after = 0.5 + to_ms(instant)};

std::optional<Fraction> first_tick(const RedLine& line, Milliseconds moment,
                                   std::initializer_list<int> divisors, Reach reach = {}) {
  const Beats beat = line.beat_at(moment);
  if (!(std::abs(beat) <= limits::beat)) return std::nullopt;
  for (const int divisor : divisors) {
    const double ticks = beat * divisor;
    const std::int64_t nearest = nearest_whole(ticks);
    const double late = (ticks - static_cast<double>(nearest)) * line.beat_length;
    if (late > -reach.before * divisor && late < reach.after * divisor) return Fraction{nearest, divisor};
  }
  return std::nullopt;
}

bool repeats(const RedLine& grid, const RedLine& line, std::initializer_list<int> divisors) {
  return grid.beat_length > 0 && line.beat_length > 0 &&
         (grid.beat_length == line.beat_length || nearly_equal(grid.bpm(), line.bpm())) &&
         first_tick(grid, line.time, divisors);
}

}  // namespace

double RedLine::bpm() const {
  const double exact = 60'000 / beat_length;
  if (nearly_equal(exact, rounded(exact, 1e6))) return rounded(exact, 1e6);
  // ArrowVortex writes a beat's length to six decimals.
  const double typed = rounded(exact, 1e3);
  return nearly_equal(beat_length, rounded(60'000 / typed, 1e6)) ? typed : exact;
}

std::optional<Fraction> RedLine::tick_at(Milliseconds moment) const {
  if (const std::optional<Fraction> common = first_tick(*this, moment, {1, 2, 3, 4, 6, 8})) return common;
  // The fine ticks crowd each other: at 200 BPM, 9/16 is 2 ms from 5/9. So one that rounds to this time wins.
  const std::optional<Fraction> exact = first_tick(*this, moment, {12, 16, 5, 7, 9}, as_rounded);
  return exact ? exact : first_tick(*this, moment, {12, 16, 5, 7, 9});
}

OneGrid::OneGrid(std::span<const RedLine> lines, Milliseconds first_note)
    : lines_(lines), line_(&line_at(first_note + snap_reach)) {
  // Beats are counted from the earliest line that has the first note's grid.
  line_ = std::find_if(lines.data(), line_, [&](const RedLine& line) {
    return repeats(line, *line_, {1, 2, 3, 4});
  });
  for (const RedLine& line : lines) carries_on_.push_back(repeats(*line_, line, {1, 2, 3, 4, 6, 8, 12, 16}));
}

const RedLine& OneGrid::line_at(Milliseconds moment) const {
  return *std::prev(std::ranges::upper_bound(lines_.begin() + 1, lines_.end(), moment, {}, &RedLine::time));
}

const RedLine* OneGrid::breaker_at(Milliseconds moment) const {
  // A note on a red line belongs to the grid that ends there as much as to the one that starts.
  const RedLine& after = line_at(moment + snap_reach);
  if (carries_on_[&after - lines_.data()]) return nullptr;
  const RedLine& before = line_at(moment - snap_reach);
  return carries_on_[&before - lines_.data()] && line_->tick_at(moment) ? nullptr : &after;
}

Finding OneGrid::refusal_of(const RedLine& breaker) const {
  if (breaker.beat_length <= 0) {
    return not_one_tempo(breaker.position, fmt::format("the red line at {} ms has a beat length of {} ms",
                                                       breaker.time, breaker.beat_length));
  }
  if (!nearly_equal(breaker.bpm(), line_->bpm())) {
    return not_one_tempo(breaker.position, fmt::format("it changes from {:.9g} to {:.9g} BPM at {} ms",
                                                       line_->bpm(), breaker.bpm(), breaker.time));
  }
  const Milliseconds off = std::abs(std::remainder(breaker.time - line_->time, line_->beat_length));
  return not_one_tempo(
      breaker.position,
      fmt::format("the red line at {} ms restarts the grid {:.1f} ms off the beat", breaker.time, off));
}

}  // namespace sengoku::editors
