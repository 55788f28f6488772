// The straight line that most of a set of points lie on.
#pragma once

#include <span>

#include "sengoku/core/track.hpp"

namespace sengoku::audio {

struct Line {
  Seconds intercept = 0;
  double slope = 0;

  Seconds at(Seconds time) const { return intercept + slope * time; }
};

/// Points more than a few milliseconds away do not pull on it, so a splice cannot tilt it. Needs a point.
Line dominant_line(std::span<const Drift> points);

}  // namespace sengoku::audio
