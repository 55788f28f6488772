#include "sengoku/report/repeated_errors.hpp"

#include <fmt/format.h>

#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_told_of_a_place = 5;

}  // namespace

bool RepeatedErrors::is_news(const std::string& file, const Finding& error) {
  if (error.place.file.empty() || error.place.file == file) return true;
  AtPlace& place = places_[place_text(error.place)];
  if (place.told.contains(error.message)) {
    ++place.same;
    return false;
  }
  if (place.told.size() == most_told_of_a_place) {
    ++place.others;
    return false;
  }
  place.told.insert(error.message);
  return true;
}

std::vector<std::string> RepeatedErrors::counts() const {
  std::vector<std::string> lines;
  for (const auto& [name, place] : places_) {
    if (place.same + place.others == 0) continue;
    lines.push_back(fmt::format("{}: {} stopped {}{}", name,
                                place.others > 0 ? "errors here" : "the same error",
                                counted(place.same + place.others, "more file"),
                                place.others > 0 ? "; --format json has them all" : ""));
  }
  return lines;
}

}  // namespace sengoku
