// The timing tags of a StepMania song, or of one chart in it.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "sengoku/formats/editor.hpp"
#include "sengoku/formats/editors/stepmania_timeline.hpp"
#include "sengoku/formats/editors/tags.hpp"

namespace sengoku::editors {

/// The two loaders read different tags. Before version 0.7 an .ssc chart has no timing of its own, and a warp
/// gives its end and not its length.
enum class Dialect { sm, early_ssc, ssc };

/// From `start` (included) to `end` (not included).
struct Region {
  Beats start = 0;
  Beats end = 0;
};

struct Timing {
  Timeline timeline;
  std::vector<Region> fakes;  ///< Starts and ends both ascend.
  std::shared_ptr<const std::vector<Label>> labels;
  std::optional<Finding> refusal;

  bool is_fake(Beats beat) const;
};

/// In a chart, any of these replaces all of the song's.
bool is_timing_tag(const Tag& tag);

/// Reads all but the offset. If there is no tempo, the refusal points at `owner`.
Timing read_timing(std::span<const Tag> tags, Dialect dialect, Position owner);

}  // namespace sengoku::editors
