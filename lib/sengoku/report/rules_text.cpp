#include "sengoku/report/rules_text.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/phrases.hpp"

namespace sengoku {
namespace {

Cell source_cell(const SettingRow& row, const GameFile& game) {
  if (row.source == Origin::measured) return {"measured", Tone::good};
  const std::string origin(row.setting->origin == Origin::tool ? "sengoku's own"
                                                               : name_of(row.setting->origin, origin_names));
  if (row.source == Origin::set)
    return {"set by " + (row.given > 0 ? game.source.name : "every stage"), Tone::good};
  return {row.given > 0 ? origin + ", partly set by " + game.source.name : origin,
          row.setting->origin == Origin::assumed ? Tone::doubtful : Tone::plain};
}

}  // namespace

std::vector<SettingRow> setting_rows(const Game& game) {
  std::vector<SettingRow> rows;
  for (Assignment& each : list_settings(game.settings)) {
    if (!each.setting->matters(game.settings) && game.assumes(setting(each.setting->turned_on_by))) continue;
    const std::string_view key = each.setting->key;
    if (each.index == 0)
      rows.push_back({.setting = each.setting,
                      .key = std::string(key.ends_with("[]") ? key.substr(0, key.size() - 2) : key),
                      .source = game.source_of(*each.setting)});
    rows.back().given += find_assignment(game.given, *each.setting, each.index) != nullptr ? 1 : 0;
    rows.back().values.push_back(std::move(each));
  }
  return rows;
}

std::string rules_text(const GameFile& game, Style style) {
  std::vector<Cells> settings{headings({"setting", "value", "source"})};
  for (const SettingRow& row : setting_rows(game))
    settings.push_back({row.key, values_text(row.values, *row.setting), source_cell(row, game)});
  std::string text = fmt::format("{} {}\n\n{}", style(Tone::strong, "In force:"),
                                 printable(game_in_force(game)), table(settings, "<", style));
  if (game.stages.empty()) return text;
  std::vector<Cells> stages{headings({"stage", "bpm", "offset", "beats", "track"})};
  for (const Stage& stage : game.stages) {
    stages.push_back({stage.id, number_text(stage.grid.bpm), number_text(stage.grid.offset) + " s",
                      stage.length() ? beat_text(*stage.length()) : "-",
                      stage.track.empty() ? "-" : stage.track});
  }
  text += "\n" + table(stages, "<>>><", style);

  std::vector<Cells> own{headings({"stage", "its own", "value", "source"})};
  for (const Stage& stage : game.stages) {
    for (const Assignment& each : stage.measured)
      own.push_back({stage.id, each.key(), each.value_text(), {"measured", Tone::good}});
    for (const Assignment& each : stage.given)
      own.push_back({stage.id, each.key(), each.value_text(), {"set", Tone::good}});
    for (const auto& [name, value] : stage.numbers)
      own.push_back({stage.id, "numbers." + name, number_text(value), ""});
  }
  return own.size() == 1 ? text : text + "\n" + table(own, "<", style);
}

std::string check_page_text(const CheckPage& rule, Style style) {
  return fmt::format(
      "{} ({})\n\n{}\n{}\n\n{} {}\n\n"
      "To waive it in one chart:  \"allow\": [\"{}\"]\n"
      "In one passage of it:      \"allow\": [{{\"rule\": \"{}\", \"from\": 16, \"to\": 20, \"lane\": 2}}]\n"
      "To set it in sengoku.json: \"validate\": {{\"rules\": {{\"{}\": \"off\"}}}}, or \"warning\" or "
      "\"error\"\n",
      style(Tone::strong, rule.name), name_of(rule.severity, severity_names), rule.summary, rule.why,
      style(Tone::strong, "To mend it:"), rule.mend, rule.name, rule.name, rule.name);
}

std::string check_list_text(std::span<const CheckPage> rules, Style style) {
  std::vector<Cells> rows;
  for (const CheckPage& rule : rules)
    rows.push_back({{rule.name, Tone::strong}, name_of(rule.severity, severity_names), rule.summary});
  return table(rows, "<", style);
}

}  // namespace sengoku
