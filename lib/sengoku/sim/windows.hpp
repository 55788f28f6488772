// The judgement windows. Documented: KIWAMI ±45 ms, SHIN ±90 ms and KA ±140 ms, which `Rules` holds.
#pragma once

#include <cmath>
#include <vector>

#include "sengoku/game/settings.hpp"

namespace sengoku {

/// The largest offset that is within `limit`. A game that rounds both to whole milliseconds allows up to half
/// of one more.
inline Seconds edge_of(Seconds limit, const Rules& rules) {
  const Seconds unit = rules.round_to;
  return unit == 0 ? limit : (std::floor((limit + instant) / unit + 0.5) + 0.5) * unit - 2 * instant;
}

class Windows {
public:
  explicit Windows(const Rules& rules, double scale = 1) {
    edges_.reserve(rules.windows.size());
    for (const Window& window : rules.windows) edges_.push_back(edge_of(window.seconds * scale, rules));
  }

  Seconds widest() const { return edges_.back(); }

  /// The narrowest that holds the offset, or else the widest. An edge is inside its window.
  int grade(Seconds offset) const {
    // Counting the edges passed takes no branch, and where a press lands cannot be predicted.
    int window = 0;
    for (auto edge = edges_.begin(); edge + 1 != edges_.end(); ++edge)
      window += static_cast<int>(exceeds(std::abs(offset), *edge));
    return window;
  }

private:
  std::vector<Seconds> edges_;
};

}  // namespace sengoku
