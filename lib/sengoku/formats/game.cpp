#include "sengoku/formats/game.hpp"

#include <fmt/format.h>

#include <set>
#include <utility>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/json_fields.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_entries = 100'000;
constexpr std::size_t most_rules = 1000;
constexpr std::size_t most_paths = 100;

void read_section(JsonValue& entry, Stage& stage) {
  static constexpr std::array<std::string_view, 2> keys{"name", "beats"};
  std::string name;
  Beats length = 0;
  entry.members(keys, 2, [&](std::string_view key, JsonValue value) {
    if (key == "name") name = value.word();
    if (key == "beats") length = read_beats(value, ranges::section);
  });
  stage.add_section(std::move(name), length, entry.position());
  if (stage.sections.back().end > limits::beat)
    entry.fail("the sections add up to more than the limit of a play");
}

void read_numbers(JsonValue& object, Stage& stage) {
  object.any_members([&](std::string_view name, Position where, JsonValue value) {
    if (!stage.numbers.emplace(name, value.number()).second) object.refuse_key(name, where, std::array{name});
  });
}

/// Without a bpm, it is left at 0.
Stage read_stage(JsonValue& entry) {
  static constexpr std::array<std::string_view, 9> keys{
      "id", "bpm", "offsetSeconds", "track", "sections", "numbers", "clock", "rules", "highway"};
  Stage stage{.grid = {.bpm = 0}, .position = entry.position()};
  entry.members(keys, 1, [&](std::string_view key, JsonValue value) {
    if (key == "id") {
      stage.position = value.position();
      stage.id = value.word();
    }
    if (key == "bpm") stage.grid.bpm = value.number(ranges::bpm);
    if (key == "offsetSeconds") {
      stage.grid.offset = value.number(ranges::song_time);
      stage.states_offset = true;
    }
    if (key == "track") stage.track = value.word();
    if (key == "sections") {
      value.elements("a section", most_entries, [&](JsonValue section) { read_section(section, stage); });
    }
    if (key == "numbers") read_numbers(value, stage);
    if (named<std::size_t>(key, setting_groups)) read_settings(value, std::string(key), stage.given);
  });
  return stage;
}

LuaFiles read_lua_files(JsonValue& object) {
  static constexpr std::array<std::string_view, 3> keys{"driver", "scoring", "paths"};
  LuaFiles files;
  object.members(keys, 0, [&](std::string_view key, JsonValue value) {
    if (key == "driver") files.driver = value.word();
    if (key == "scoring") files.scoring = value.word();
    if (key == "paths")
      value.elements("a folder", most_paths, [&](JsonValue path) { files.paths.push_back(path.word()); });
  });
  return files;
}

/// Returns the stages that were measured.
std::vector<Stage> read_measured(JsonValue& object, Game& game) {
  static constexpr std::array<std::string_view, 5> keys{"clock", "rules", "highway", "stages", "formula"};
  std::vector<Stage> stages;
  object.members(keys, 0, [&](std::string_view key, JsonValue value) {
    if (key == "stages") stages = read_stages(value);
    if (key == "formula") game.formula_proved = value.flag();
    if (named<std::size_t>(key, setting_groups)) read_settings(value, std::string(key), game.measured);
  });
  if (const std::optional<Conflict> conflict = find_conflict(assigned({}, game.measured)))
    object.fail(conflict->message, "run `sengoku learn` again");
  for (Stage& stage : stages) stage.measured.swap(stage.given);
  return stages;
}

/// What a person wrote of a stage wins over what was measured.
void add_measured(Stage measured, std::vector<Stage>& stages) {
  const auto given = std::ranges::find(stages, measured.id, &Stage::id);
  if (given == stages.end()) return stages.push_back(std::move(measured));
  if (given->grid.bpm == 0) given->grid.bpm = measured.grid.bpm;
  if (!std::exchange(given->states_offset, given->states_offset || measured.states_offset))
    given->grid.offset = measured.grid.offset;
  if (given->sections.empty()) given->sections = std::move(measured.sections);
  given->numbers.merge(measured.numbers);
  given->measured = std::move(measured.measured);
}

std::vector<CheckLevel> read_levels(JsonValue& object) {
  std::vector<CheckLevel> levels;
  object.any_members([&](std::string_view rule, Position where, JsonValue value) {
    for (const CheckLevel& earlier : levels) {
      if (earlier.check == rule) object.refuse_key(rule, where, std::array{rule});
    }
    if (levels.size() == most_rules) value.fail("there are not this many rules");
    levels.push_back(
        {.check = std::string(rule), .severity = value.choice<Severity>(severity_names), .position = where});
  });
  return levels;
}

std::vector<Layer> read_layers(JsonValue& list) {
  std::set<Layer> chosen;
  list.elements("a layer", layers.size(),
                [&](JsonValue name) { chosen.insert(name.choice<Layer>(layer_names)); });
  return {chosen.begin(), chosen.end()};
}

SettingValue typed_value(const Setting& which, std::string_view text) {
  const Setting::Kind kind = which.kind();
  if (kind == Setting::Kind::choice && !named<std::size_t>(text, which.choices))
    throw Error("", fmt::format("{} cannot be {}", which.key, in_quotes(text)), suggest(text, which.choices));
  if (kind == Setting::Kind::choice || kind == Setting::Kind::name) return std::string(text);
  const bool whole = kind == Setting::Kind::whole_number;
  const std::optional<double> number = parse_decimal(text);
  if (number && which.range.holds(*number) && (!whole || *number == std::floor(*number))) return *number;
  throw Error("", fmt::format("{} cannot be {}", which.key, in_quotes(text)),
              fmt::format("use a {}number from {} to {}", whole ? "whole " : "", number_text(which.range.min),
                          number_text(which.range.max)));
}

}  // namespace

std::vector<Stage> read_stages(JsonValue& list) {
  std::vector<Stage> stages;
  std::set<std::string> ids;
  list.elements("a stage", most_entries, [&](JsonValue entry) {
    const Stage& stage = stages.emplace_back(read_stage(entry));
    if (ids.insert(stage.id).second) return;
    throw Error(list.source(), stage.position, fmt::format("two stages have the id {}", in_quotes(stage.id)),
                "give each its own");
  });
  return stages;
}

Game parse_game(const Source& source) {
  static constexpr std::array<std::string_view, 8> keys{"clock",    "rules", "highway", "stages",
                                                        "validate", "test",  "lua",     "measured"};
  static constexpr std::array<std::string_view, 1> validate_keys{"rules"};
  static constexpr std::array<std::string_view, 1> test_keys{"layers"};
  Game game;
  std::vector<Stage> measured_stages;
  read_json(source, "game", keys, 0, [&](std::string_view key, JsonValue& value) {
    if (key == "stages") {
      game.stages = read_stages(value);
    } else if (key == "lua") {
      game.lua = read_lua_files(value);
    } else if (key == "measured") {
      measured_stages = read_measured(value, game);
    } else if (key == "test") {
      value.members(test_keys, 0, [&](std::string_view, JsonValue list) {
        game.compared = read_layers(list);
        game.layers_given = true;
      });
    } else if (key == "validate") {
      read_settings(value, "validate", game.given, validate_keys,
                    [&](std::string_view, JsonValue& levels) { game.levels = read_levels(levels); });
    } else {
      read_settings(value, std::string(key), game.given);
    }
  });
  check_settings(source, game.given);
  game.settings = assigned(assigned({}, game.measured), game.given);
  if (!game.layers_given && !game.lua.driver.empty()) game.compared.clear();
  for (Stage& stage : measured_stages) add_measured(std::move(stage), game.stages);
  for (const Stage& stage : game.stages) {
    if (stage.grid.bpm == 0 && game.lua.driver.empty())
      throw Error(source, stage.position, R"(a stage needs "bpm")");
    check_settings(source, stage.given);
  }
  return game;
}

Assignment parse_override(std::string_view text) {
  const std::size_t equals = text.find('=');
  if (equals == std::string_view::npos)
    throw Error("", in_quotes(text) + " has no value", "write it like rules.windows[0].seconds=0.04");
  const std::string_view key = text.substr(0, equals);
  const std::string_view value = text.substr(equals + 1);
  Settings roomy;
  roomy.rules.windows.resize(limits::windows);
  std::vector<std::string> keys;
  for (Assignment& each : list_settings(roomy)) {
    if (each.key() == key) {
      each.value = typed_value(*each.setting, value);
      return each;
    }
    if (each.index < lane_count) keys.push_back(each.key());
  }
  throw Error("", "there is no setting " + in_quotes(key),
              suggest(key, std::vector<std::string_view>(keys.begin(), keys.end())) +
                  " `sengoku rules` lists them all");
}

}  // namespace sengoku
