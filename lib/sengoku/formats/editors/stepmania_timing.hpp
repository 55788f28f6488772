// The timing tags of a StepMania song, or of one chart in it.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sengoku/formats/editors/tags.hpp"

namespace sengoku::editors {

/// Rows, and the edges of fake regions, fall on whole ticks.
inline constexpr std::int64_t ticks_per_beat = 48;

/// From `start` (included) to `end` (not included).
struct Region {
  Beats start = 0;
  Beats end = 0;
};

struct Timing {
  double bpm = 0;
  Position bpm_position = 0;
  std::vector<Region> fakes;  ///< Starts and ends both ascend.
  std::optional<Finding> refusal;

  bool is_fake(Beats beat) const;
};

/// In a chart, any of these replaces all of the song's.
bool is_timing_tag(const Tag& tag);

/// Reads all but the offset. If there is no tempo, the refusal points at `owner`.
Timing read_timing(std::span<const Tag> tags, Position owner);

}  // namespace sengoku::editors
