// From an .osu file's milliseconds to beats.
#pragma once

#include <optional>
#include <span>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/fraction.hpp"

namespace sengoku::editors {

using Milliseconds = double;

/// A timing line that sets the tempo, and starts a grid that runs both ways from it.
struct RedLine {
  Milliseconds time = 0;
  Milliseconds beat_length = 0;
  Position position = 0;

  /// 173, where the file's fifteen digits would give 173.00000000000003.
  double bpm() const;

  Beats beat_at(Milliseconds moment) const { return (moment - time) / beat_length; }

  /// The tick of the simplest of the editor's divisors that is under 2 ms away, if there is one.
  std::optional<Fraction> tick_at(Milliseconds moment) const;
};

/// The refusal of the first of `lines` that does not carry on the grid of `first`.
std::optional<Finding> break_in_grid(const RedLine& first, std::span<const RedLine> lines);

}  // namespace sengoku::editors
