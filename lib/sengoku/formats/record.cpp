#include "sengoku/formats/record.hpp"

#include "sengoku/formats/json_text.hpp"

namespace sengoku {

const std::vector<Fact>& fact_shapes() {
  static const std::vector<Fact> shapes = facts_of({}, {});
  return shapes;
}

std::string facts_json(std::span<const Fact> facts, std::string_view separator) {
  std::string json;
  std::string_view open;
  for (const Fact& fact : facts) {
    const bool same_group = !open.empty() && fact.group == open;
    if (!same_group && !open.empty()) json += '}';
    if (!json.empty()) json += same_group ? ", " : separator;
    if (!same_group && !fact.group.empty()) json += json_string(fact.group) + ": {";
    open = fact.group;
    json += json_string(fact.name) + ": " + json_value(fact.value);
  }
  return open.empty() ? json : json + '}';
}

}  // namespace sengoku
