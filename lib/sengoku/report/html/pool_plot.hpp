// Each lane's demand against its slots, in a play or in the worst case.
#pragma once

#include <span>

#include "sengoku/game/result.hpp"
#include "sengoku/report/html/time_axis.hpp"

namespace sengoku::html {

struct PoolWords {
  std::string title;
  std::string starved;  ///< What demand beyond the slots means.
  std::string remark;
};

/// `wanted` has the most for each of the axis's columns, and stops early if the play did.
Html pool_figure(const PoolWords& words, const TimeAxis& axis, std::span<const PerPool<int>> wanted,
                 const HighwaySettings& highway);

}  // namespace sengoku::html
