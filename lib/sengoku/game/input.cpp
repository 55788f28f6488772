#include "sengoku/game/input.hpp"

#include <algorithm>
#include <iterator>

namespace sengoku {

void sort_inputs(std::vector<Input>& inputs) {
  if (std::ranges::is_sorted(inputs, {}, &Input::time)) return;
  std::vector<Input> sorted = inputs;
  std::ranges::stable_sort(sorted, {}, &Input::time);
  const auto nearly_same = [](const Input& a, const Input& b) {
    return a.time != b.time && at_most(b.time, a.time);
  };
  if (std::ranges::adjacent_find(sorted, nearly_same) == sorted.end()) return inputs.swap(sorted);

  // Times within an instant of each other are one moment, which they take from the earliest of them.
  std::vector<Seconds> moments{sorted.front().time};
  for (const Input& input : sorted) {
    if (exceeds(input.time, moments.back())) moments.push_back(input.time);
  }
  std::ranges::stable_sort(inputs, {}, [&](const Input& input) {
    return *std::prev(std::ranges::upper_bound(moments, input.time));
  });
}

}  // namespace sengoku
