#pragma once

#include <algorithm>
#include <vector>

namespace sengoku {

/// A stable sort for charts and inputs, which come sorted or nearly so. That suits an insertion sort, and a
/// budget hands anything else to the library. Neighbours are left as they are unless `out_of_order(earlier,
/// later)`.
template <class T>
void sort_nearly_sorted(std::vector<T>& items, auto less, auto out_of_order) {
  std::size_t budget = 8 * items.size();
  for (std::size_t next = 1; next < items.size(); ++next) {
    const T item = items[next];
    std::size_t place = next;
    for (; place > 0 && out_of_order(items[place - 1], item); --place) items[place] = items[place - 1];
    items[place] = item;
    if (next - place > budget) return std::stable_sort(items.begin(), items.end(), less);
    budget -= next - place;
  }
}

}  // namespace sengoku
