#include "sengoku/report/html/sections.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "sengoku/report/html/page.hpp"

namespace sengoku::html {

std::vector<std::size_t> hardest(std::span<const PartScore> scores, std::size_t most) {
  std::vector<std::size_t> places(scores.size());
  std::iota(places.begin(), places.end(), 0);
  if (places.size() <= most) return places;
  const auto rank = [&](std::size_t place) {
    return std::pair(scores[place].accuracy().value_or(never), place);
  };
  std::ranges::nth_element(places, places.begin() + static_cast<std::ptrdiff_t>(most), {}, rank);
  places.resize(most);
  std::ranges::sort(places);
  return places;
}

Html hardest_remark(std::size_t shown, std::size_t all) {
  return aside(shown == all ? "" : fmt::format("The {} least accurate of {} sections.", shown, all));
}

}  // namespace sengoku::html
