#include "sengoku/formats/record.hpp"

namespace sengoku {
namespace {

std::string figure_json(const Figure& figure, Escape escape) {
  if (figure.shape == Figure::Shape::object) return "{" + figures_json(figure.members, ", ", escape) + "}";
  if (figure.shape == Figure::Shape::list) {
    std::string json;
    for (const Figure& element : figure.members)
      json += (json.empty() ? "" : ", ") + figure_json(element, escape);
    return "[" + json + "]";
  }
  const auto* text = std::get_if<std::string>(&figure.value);
  return text != nullptr ? json_string(*text, escape) : value_text(figure.value);
}

}  // namespace

std::string figures_json(std::span<const Figure> figures, std::string_view separator, Escape escape) {
  std::string json;
  for (const Figure& figure : figures) {
    if (!json.empty()) json += separator;
    json += json_string(figure.name, escape) + ": " + figure_json(figure, escape);
  }
  return json;
}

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
