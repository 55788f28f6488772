#pragma once

#include <array>

namespace sengoku {

/// 1 to 4, left to right as the player sees them.
using Lane = int;
inline constexpr Lane lane_count = 4;
inline constexpr std::array<Lane, lane_count> lanes{1, 2, 3, 4};

/// Indexed by `lane - 1`.
template <class T>
using PerLane = std::array<T, lane_count>;

}  // namespace sengoku
