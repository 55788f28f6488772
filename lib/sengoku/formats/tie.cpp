#include "sengoku/formats/tie.hpp"

#include <fmt/format.h>

#include <cmath>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/fraction.hpp"

namespace sengoku {
namespace {

/// Adds to the fraction, because the sum of the doubles need not be the double nearest to it.
Beats shifted(Beats beat, std::int64_t shift) {
  constexpr std::int64_t finest_editor_tick = 48;
  const std::optional<Fraction> exact = simplest_fraction(beat, finest_editor_tick);
  if (!exact) return beat + static_cast<Beats>(shift);
  return Fraction{exact->numerator + shift * exact->denominator, exact->denominator}.value();
}

}  // namespace

Seconds tie_to_stage(Chart& chart, const Stage& stage, const std::string& file) {
  const Grid tied{.bpm = chart.bpm.value_or(stage.grid.bpm), .offset = stage.grid.offset};
  const Seconds beat_zero = chart.offset.value_or(tied.offset);
  const Beats shift = std::round(tied.time_to_beat(beat_zero));
  const Seconds left_over = beat_zero - tied.beat_to_time(shift);
  if (exceeds(std::abs(left_over), tied.beat_length() / 8)) {
    throw Error(file,
                fmt::format("the chart's beats fall {:.1f} ms ({:.2f} of a beat) {} those of stage \"{}\", "
                            "which is more than an eighth of a beat",
                            to_ms(std::abs(left_over)), std::abs(left_over) / tied.beat_length(),
                            left_over > 0 ? "after" : "before", stage.id),
                fmt::format("check that the chart was made for this stage's track, and put a beat at {} s in "
                            "the editor",
                            number_text(stage.grid.offset)));
  }

  for (Note& note : chart.notes) note.beat = shifted(note.beat, static_cast<std::int64_t>(shift));
  chart.stage = stage.id;
  chart.offset = stage.grid.offset;
  return left_over;
}

}  // namespace sengoku
