#include "sengoku/game/game.hpp"

#include <algorithm>

namespace sengoku {

bool Game::assumes(const Setting& which) const {
  const auto set = std::count_if(given.begin(), given.end(),
                                 [&which](const Assignment& each) { return each.setting == &which; });
  return which.origin == Origin::assumed && static_cast<std::size_t>(set) < which.count_in(settings);
}

bool Game::assumes(Layer layer) const {
  return std::ranges::any_of(settings_table(),
                             [&](const Setting& each) { return each.layer == layer && assumes(each); });
}

}  // namespace sengoku
