// The most that any input may hold. Anything past one of these is refused before the work starts.
#pragma once

#include <cstddef>

#include "sengoku/base/time.hpp"

namespace sengoku::limits {

inline constexpr std::size_t notes = 1'000'000;
inline constexpr std::size_t frames = 10'000'000;
inline constexpr std::size_t inputs = 4'000'000;
inline constexpr std::size_t plays = 1'000'000;
inline constexpr std::size_t windows = 32;
inline constexpr std::size_t file_bytes = std::size_t{1} << 30;
inline constexpr int nesting = 64;
inline constexpr Seconds play = 48 * 3600;
inline constexpr Seconds track = 3 * 3600;
inline constexpr Seconds calibration = 10;
inline constexpr double slowest_fps = 1;
inline constexpr double fastest_fps = 2000;
inline constexpr double slowest_bpm = 1;
inline constexpr double fastest_bpm = 100'000;
/// No later beat falls within `play` at any tempo.
inline constexpr Beats beat = play * fastest_bpm / 60;

}  // namespace sengoku::limits
