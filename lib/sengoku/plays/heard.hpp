// A log's inputs in the terms of the song: each at the song time of the frame that saw it.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/log.hpp"

namespace sengoku {

/// By the frames' own song times. Inputs after the last frame are left out.
std::vector<Input> heard_inputs(std::span<const Input> inputs, std::span<const Frame> frames);

/// By the model's clock.
std::vector<Input> heard_inputs(const Settings& settings, std::span<const TimedNote> notes, const Log& log,
                                const PlayOptions& options = {});

}  // namespace sengoku
