#include "sengoku/core/input.hpp"

#include <algorithm>

namespace sengoku {

void sort_inputs(std::vector<Input>& inputs) {
  const auto before = [](const Input& a, const Input& b) { return exceeds(b.time, a.time); };
  // Logs come sorted and simulated players nearly so, which suits an insertion sort. The budget hands
  // anything else to the library.
  std::size_t budget = 8 * inputs.size();
  for (std::size_t next = 1; next < inputs.size(); ++next) {
    const Input input = inputs[next];
    std::size_t place = next;
    for (; place > 0 && before(input, inputs[place - 1]); --place) inputs[place] = inputs[place - 1];
    inputs[place] = input;
    if (next - place > budget) return std::stable_sort(inputs.begin(), inputs.end(), before);
    budget -= next - place;
  }
}

}  // namespace sengoku
