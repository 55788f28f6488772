#include "sengoku/formats/editors/osu_grid.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/editors/slice.hpp"

namespace sengoku::editors {
namespace {

constexpr Milliseconds snap_reach = 2 - to_ms(instant);

bool nearly_equal(double a, double b) { return std::abs(a - b) <= std::abs(a) * 1e-12; }

}  // namespace

double RedLine::bpm() const {
  const double exact = 60'000 / beat_length;
  const double typed = std::round(exact * 1e6) / 1e6;
  return nearly_equal(exact, typed) ? typed : exact;
}

std::optional<Fraction> RedLine::tick_at(Milliseconds moment) const {
  const Beats beat = beat_at(moment);
  if (!(std::abs(beat) <= limits::beat)) return std::nullopt;
  for (const int divisor : {1, 2, 3, 4, 5, 6, 7, 8, 9, 12, 16}) {
    const double ticks = beat * divisor;
    const std::int64_t nearest = nearest_whole(ticks);
    if (std::abs(ticks - static_cast<double>(nearest)) * beat_length < snap_reach * divisor)
      return Fraction{nearest, divisor};
  }
  return std::nullopt;
}

std::optional<Finding> break_in_grid(const RedLine& first, std::span<const RedLine> lines) {
  for (const RedLine& line : lines) {
    if (line.beat_length <= 0) {
      return not_one_tempo(line.position, fmt::format("the red line at {} ms has a beat length of {} ms",
                                                      line.time, line.beat_length));
    }
    if (!nearly_equal(line.beat_length, first.beat_length)) {
      return not_one_tempo(line.position, fmt::format("it changes from {:.9g} to {:.9g} BPM at {} ms",
                                                      first.bpm(), line.bpm(), line.time));
    }
    const Milliseconds off = std::abs(std::remainder(line.time - first.time, first.beat_length));
    if (!(off < snap_reach)) {
      return not_one_tempo(
          line.position,
          fmt::format("the red line at {} ms restarts the grid {:.1f} ms off the beat", line.time, off));
    }
  }
  return std::nullopt;
}

}  // namespace sengoku::editors
