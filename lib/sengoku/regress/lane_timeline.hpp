// A stretch of a play, as a few lines of text.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// A heading, then a row for each note, hold's end and input in `span`, by song time. `heard` are
/// `heard_inputs`. The `marked` note is pointed at, and shown even if it lies outside.
std::vector<std::string> lane_timeline(const Song& song, std::span<const Input> heard, Interval span,
                                       std::optional<Lane> only = {}, std::optional<NoteId> marked = {});

}  // namespace sengoku
