// From an .osu file's milliseconds to beats.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/fraction.hpp"

namespace sengoku::editors {

using Milliseconds = double;

/// A timing line that sets the tempo, and starts a grid that runs both ways from it.
struct RedLine {
  Milliseconds time = 0;
  Milliseconds beat_length = 0;
  Position position = 0;

  /// As it was typed: 173, where the file's digits would give 173.00000000000003 or 172.9999999.
  double bpm() const;

  Beats beat_at(Milliseconds moment) const { return (moment - time) / beat_length; }

  /// The editor's tick that a note was placed on, if any is under 2 ms away.
  std::optional<Fraction> tick_at(Milliseconds moment) const;
};

/// The one grid under a chart's notes. A red line that times no note does not matter.
class OneGrid {
public:
  /// `lines` ascend, and there is at least one.
  OneGrid(std::span<const RedLine> lines, Milliseconds first_note);

  const RedLine& line() const { return *line_; }

  /// The red line that takes a note, or a hold's end, off the grid; null if it is on it.
  const RedLine* breaker_at(Milliseconds moment) const;
  Finding refusal_of(const RedLine& breaker) const;

private:
  const RedLine& line_at(Milliseconds moment) const;

  std::span<const RedLine> lines_;
  const RedLine* line_;
  std::vector<bool> carries_on_;  ///< For each of `lines_`.
};

}  // namespace sengoku::editors
