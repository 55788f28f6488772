#pragma once

#include <array>
#include <string_view>

namespace sengoku {

/// The parts of a play, each resting on those before it. The first that differs is the one to look at.
enum class Layer { clock, judgements, pool, score };
inline constexpr std::array layers{Layer::clock, Layer::judgements, Layer::pool, Layer::score};
inline constexpr std::array<std::string_view, layers.size()> layer_names{"clock", "judgements", "pool",
                                                                         "score"};

}  // namespace sengoku
