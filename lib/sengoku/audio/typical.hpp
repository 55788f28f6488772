// Searches that compare every pair look at only a few evenly spread items, which keeps their cost linear.
#pragma once

#include <cstddef>
#include <vector>

namespace sengoku::audio {

/// The step that visits at most 32 of `count` items.
constexpr std::size_t stride_for(std::size_t count) { return count / 32 + 1; }

/// The item that most others are nearly the same as. `likeness` is at most 1. Needs an item.
template <class Item, class Likeness>
const Item& most_typical(const std::vector<Item>& items, Likeness likeness) {
  const std::size_t stride = stride_for(items.size());
  std::size_t best = 0;
  float best_sum = 0;
  for (std::size_t i = 0; i < items.size(); i += stride) {
    float sum = 0;
    for (std::size_t j = 0; j < items.size(); j += stride) {
      const float like = likeness(items[i], items[j]);
      sum += like * like * like;
    }
    if (sum <= best_sum) continue;
    best = i;
    best_sum = sum;
  }
  return items[best];
}

}  // namespace sengoku::audio
