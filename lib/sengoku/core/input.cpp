#include "sengoku/core/input.hpp"

#include <algorithm>

namespace sengoku {

void sort_inputs(std::vector<Input>& inputs) {
  // Logs come sorted and simulated players nearly so, which suits an insertion sort. The budget hands
  // anything else to the library.
  std::size_t budget = 8 * inputs.size();
  for (std::size_t next = 1; next < inputs.size(); ++next) {
    const Input input = inputs[next];
    std::size_t place = next;
    for (; place > 0 && exceeds(inputs[place - 1].time, input.time); --place)
      inputs[place] = inputs[place - 1];
    inputs[place] = input;
    if (next - place > budget)
      return std::stable_sort(inputs.begin(), inputs.end(),
                              [](const Input& a, const Input& b) { return a.time < b.time; });
    budget -= next - place;
  }
}

}  // namespace sengoku
