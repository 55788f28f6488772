#include "sengoku/game/input.hpp"

#include "sengoku/base/sort.hpp"

namespace sengoku {

void sort_inputs(std::vector<Input>& inputs) {
  sort_nearly_sorted(
      inputs, [](const Input& a, const Input& b) { return a.time < b.time; },
      [](const Input& a, const Input& b) { return exceeds(a.time, b.time); });
}

}  // namespace sengoku
