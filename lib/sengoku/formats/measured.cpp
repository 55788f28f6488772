#include "sengoku/formats/measured.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_edit.hpp"
#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

std::string member_json(const Assignment& each) {
  const std::string_view key = each.setting->key;
  const bool is_text = std::holds_alternative<std::string>(each.value);
  return fmt::format(R"("{}": {})", key.substr(key.rfind('.') + 1),
                     is_text ? json_string(each.value_text()) : each.value_text());
}

std::string windows_json(std::span<const Assignment> values, const std::string& line) {
  std::vector<std::vector<std::string>> windows;
  for (const Assignment& each : values) {
    if (!each.setting->of_window()) continue;
    windows.resize(std::max(windows.size(), each.index + 1));
    windows[each.index].push_back(member_json(each));
  }
  std::vector<std::string> objects;
  objects.reserve(windows.size());
  for (const std::vector<std::string>& members : windows)
    objects.push_back(line + "  {" + joined(members) + "}");
  return objects.empty() ? "" : R"("windows": [)" + joined(objects, ",") + line + "]";
}

/// An object for each group that has values, with a value a line. `line` starts a line at the groups' depth.
void add_groups(std::span<const Assignment> values, const std::string& line, std::vector<std::string>& into) {
  for (const std::string_view group : {"clock", "rules", "highway"}) {
    std::vector<std::string> members{group == "rules" ? windows_json(values, line + "  ") : ""};
    for (const Assignment& each : values) {
      if (each.setting->key.starts_with(group) && !each.setting->of_window())
        members.push_back(member_json(each));
    }
    const std::string text = joined(members, "," + line + "  ");
    if (!text.empty()) into.push_back(fmt::format(R"("{0}": {{{1}  {2}{1}}})", group, line, text));
  }
}

std::string measured_stage_json(const Stage& stage) {
  const std::string line = "\n        ";
  std::vector<std::string> members{fmt::format(R"("id": {}, "bpm": {}, "offsetSeconds": {})",
                                               json_string(stage.id), number_text(stage.grid.bpm),
                                               number_text(stage.grid.offset))};
  std::vector<std::string> sections;
  sections.reserve(stage.sections.size());
  for (const Section& section : stage.sections)
    sections.push_back(fmt::format(R"({}  {{"name": {}, "beats": {}}})", line, json_string(section.name),
                                   json_beat(section.end - section.start)));
  if (!sections.empty()) members.push_back(R"("sections": [)" + joined(sections, ",") + line + "]");
  add_groups(stage.measured, line, members);
  return "\n      {" + line + joined(members, "," + line) + "\n      }";
}

}  // namespace

std::string with_measured(std::string text, std::span<const Assignment> measured,
                          std::span<const Stage> stages, bool formula_proved) {
  const std::string line = "\n    ";
  std::vector<std::string> members{formula_proved ? R"("formula": true)" : ""};
  add_groups(measured, line, members);
  std::vector<std::string> objects;
  objects.reserve(stages.size());
  for (const Stage& stage : stages) objects.push_back(measured_stage_json(stage));
  if (!objects.empty()) members.push_back(R"("stages": [)" + joined(objects, ",") + line + "]");
  constexpr std::array<std::string_view, 1> path{"measured"};
  return with_member(std::move(text), path, "{" + line + joined(members, "," + line) + "\n  }");
}

std::string with_layers(std::string text, std::span<const Layer> compared) {
  constexpr std::array<std::string_view, 2> path{"test", "layers"};
  std::vector<std::string> names;
  names.reserve(compared.size());
  for (const Layer layer : compared) names.push_back(json_string(name_of(layer, layer_names)));
  return names.empty() ? without_member(std::move(text), path)
                       : with_member(std::move(text), path, "[" + joined(names) + "]");
}

}  // namespace sengoku
