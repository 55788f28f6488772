// The ranges of values in our formats, shared by the readers and the schemas.
#pragma once

#include "sengoku/base/limits.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku::ranges {

inline constexpr Range lane{1, lane_count};
inline constexpr Range beat{-limits::beat, limits::beat};
inline constexpr Range length{0, limits::beat};
inline constexpr Range section{0.001, limits::beat};
inline constexpr Range bpm{limits::slowest_bpm, limits::fastest_bpm};
inline constexpr Range song_time{-limits::play, limits::play};
inline constexpr Range calibration = calibration_range;
inline constexpr Range lag_ms{to_ms(calibration.min), to_ms(calibration.max)};
inline constexpr Range fps{limits::slowest_fps, limits::fastest_fps};

}  // namespace sengoku::ranges
