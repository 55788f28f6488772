#include "sengoku/core/game.hpp"

#include <algorithm>

namespace sengoku {

bool Game::assumes(const Setting& which) const {
  const std::size_t count = which.of_window() ? settings.rules.windows.size() : which.count;
  const auto set = std::count_if(given.begin(), given.end(),
                                 [&which](const Assignment& each) { return each.setting == &which; });
  return which.origin == Origin::assumed && static_cast<std::size_t>(set) < count;
}

std::vector<std::string> Game::assumed_keys(Layer layer) const {
  std::vector<std::string> keys;
  for (const Setting& each : settings_table()) {
    if (each.layer == layer && assumes(each)) keys.emplace_back(each.key);
  }
  return keys;
}

}  // namespace sengoku
