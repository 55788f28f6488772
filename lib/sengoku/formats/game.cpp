#include "sengoku/formats/game.hpp"

#include <fmt/core.h>

#include <set>

#include "sengoku/formats/json_fields.hpp"

namespace sengoku {
namespace {

constexpr std::size_t most_entries = 100'000;
constexpr std::size_t most_rules = 1000;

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

Stage read_stage(JsonValue& entry) {
  static constexpr std::array<std::string_view, 5> keys{"id", "bpm", "offsetSeconds", "track", "sections"};
  Stage stage{.position = entry.position()};
  entry.members(keys, 2, [&](std::string_view key, JsonValue value) {
    if (key == "id") {
      stage.position = value.position();
      stage.id = value.word();
    }
    if (key == "bpm") stage.grid.bpm = value.number(ranges::bpm);
    if (key == "offsetSeconds") stage.grid.offset = value.number(ranges::song_time);
    if (key == "track") stage.track = value.word();
    if (key == "sections") {
      value.elements("a section", most_entries, [&](JsonValue section) { read_section(section, stage); });
    }
  });
  return stage;
}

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

}  // namespace

Game parse_game(const Source& source) {
  static constexpr std::array<std::string_view, 6> keys{"clock",  "rules",    "highway",
                                                        "stages", "validate", "test"};
  static constexpr std::array<std::string_view, 1> validate_keys{"rules"};
  static constexpr std::array<std::string_view, 1> test_keys{"layers"};
  Game game;
  read_json(source, "game", keys, 0, [&](std::string_view key, JsonValue& value) {
    if (key == "stages") {
      game.stages = read_stages(value);
    } else if (key == "test") {
      value.members(test_keys, 0,
                    [&](std::string_view, JsonValue list) { game.compared = read_layers(list); });
    } else if (key == "validate") {
      read_settings(value, "validate", game.given, validate_keys,
                    [&](std::string_view, JsonValue& levels) { game.levels = read_levels(levels); });
    } else {
      read_settings(value, std::string(key), game.given);
    }
  });
  check_settings(source, game.given);
  game.settings = assigned({}, game.given);
  return game;
}

}  // namespace sengoku
