#pragma once

#include <array>
#include <stdexcept>

namespace sengoku {

/// 1 to 4, left to right as the player sees them.
using Lane = int;
inline constexpr Lane lane_count = 4;
inline constexpr std::array<Lane, lane_count> lanes{1, 2, 3, 4};

constexpr bool is_lane(int number) { return number >= 1 && number <= lane_count; }

/// `lane - 1`, for a lane that comes from outside.
constexpr std::size_t index_of(Lane lane) {
  return is_lane(lane) ? lane - 1 : throw std::invalid_argument("a lane is 1 to 4");
}

/// Indexed by `lane - 1`.
template <class T>
using PerLane = std::array<T, lane_count>;

}  // namespace sengoku
