#pragma once

#include <optional>

#include "sengoku/base/time.hpp"

namespace sengoku::checks {

/// For a beat that is on no usual grid, the fraction that it was probably meant to be.
std::optional<Beats> beat_meant(Beats beat);

}  // namespace sengoku::checks
