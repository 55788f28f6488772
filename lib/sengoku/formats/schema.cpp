#include "sengoku/formats/schema.hpp"

#include <nlohmann/json.hpp>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/ranges.hpp"
#include "sengoku/formats/record.hpp"
#include "sengoku/game/input.hpp"

namespace sengoku {
namespace {

using Json = nlohmann::ordered_json;

Json plain(double value) { return Json::parse(number_text(value)); }
Json type(const char* name) { return {{"type", name}}; }
Json or_null(const char* name) { return {{"type", Json::array({name, "null"})}}; }
Json word() { return {{"type", "string"}, {"minLength", 1}}; }
Json choice(Names names) { return {{"enum", std::vector<std::string>(names.begin(), names.end())}}; }
Json list(const Json& items) { return {{"type", "array"}, {"items", items}}; }
Json needs(const char* key) { return {{"required", Json::array({key})}}; }

Json with(Json schema, const Json& more) {
  schema.update(more);
  return schema;
}

Json said(const Json& schema, std::string_view description) {
  return with(schema, {{"description", description}});
}

Json list(const Json& items, std::size_t least, std::size_t most) {
  return with(list(items), {{"minItems", least}, {"maxItems", most}});
}

Json number(Range range, const char* kind = "number") {
  return {{"type", kind}, {"minimum", plain(range.min)}, {"maximum", plain(range.max)}};
}

Json object(const Json& properties = Json::object(), const std::vector<std::string>& required = {}) {
  const Json schema{{"type", "object"}, {"properties", properties}, {"additionalProperties", false}};
  return required.empty() ? schema : with(schema, {{"required", required}});
}

Json beats(Range range) {
  const std::string sign = range.min < 0 ? "[+-]" : "\\+";
  const std::string digits = R"((\d+\.?\d*|\.\d+))";
  const std::string decimal = digits + R"(([eE][+-]?\d+)?)";
  const std::string whole_part = "([+-]?" + decimal + R"(\s*[+-]|\+?)" + decimal + "\\s|" + sign + ")?";
  const std::string fraction = "\\s*" + digits + R"(\s*/\s*(?=[\d.]*[1-9]))" + digits;
  const std::string pattern = "^\\s*(" + sign + "?" + decimal + "|" + whole_part + fraction + ")\\s*$";
  return with(number(range), {{"type", Json::array({"number", "string"})}, {"pattern", pattern}});
}

Json list_of_setting(const Setting& which, const Json& item) {
  return with(list(item, which.count, which.count), {{"uniqueItems", true}});
}

/// The game's settings, by reference to the document's `settings_definitions`.
Json settings_references() {
  Json groups;
  for (const char* group : {"clock", "rules", "highway"})
    groups[group] = {{"$ref", std::string("#/definitions/") + group}};
  return groups;
}

Json setting_schema(const Setting& which) {
  switch (which.kind()) {
    case Setting::Kind::number: return number(which.range);
    case Setting::Kind::whole_number: return number(which.range, "integer");
    case Setting::Kind::choice: return choice(which.choices);
    default: return word();
  }
}

Json windows_schema() {
  std::vector<std::string> known;
  for (const Window& window : Rules().windows) known.push_back(window.name);
  const Json has_default{{"properties", {{"name", {{"enum", known}}}}}};
  const Json whole{{"required", Json::array({"score", "accuracy", "damage"})}};
  const Json miss{{"properties", {{"name", {{"pattern", "^[Mm][Ii][Ss][Ss]$"}}}}}};
  const Json rules{{"anyOf", Json::array({has_default, whole})}, {"not", miss}};
  return list(with(object(Json::object(), {"name", "seconds"}), rules), 1, limits::windows);
}

/// An object for each group of the table.
Json settings_properties() {
  Json root = object();
  for (const Setting& each : settings_table()) {
    Json* parent = &root;
    std::string_view rest = each.key;
    for (std::size_t dot = 0; (dot = rest.find('.')) != std::string_view::npos; rest.remove_prefix(dot + 1)) {
      const bool windows = rest.substr(0, dot).ends_with("[]");
      Json& child = (*parent)["properties"][std::string(rest.substr(0, windows ? dot - 2 : dot))];
      if (child.is_null()) child = windows ? windows_schema() : object();
      parent = windows ? &child["items"] : &child;
    }
    const bool is_list = rest.ends_with("[]");
    const std::string origin =
        each.origin == Origin::tool
            ? ""
            : " The default is " + std::string(name_of(each.origin, origin_names)) + ".";
    (*parent)["properties"][std::string(rest.substr(0, rest.find('[')))] =
        said(is_list ? list_of_setting(each, setting_schema(each)) : setting_schema(each),
             std::string(each.meaning) + origin);
  }
  return root["properties"];
}

Json settings_definitions() {
  Json groups = settings_properties();
  groups.erase("validate");
  return {{"definitions", groups}};
}

/// It may also have figures of the game's own.
Json open(const Json& schema) { return with(schema, {{"additionalProperties", true}}); }

Json fact_schema(const Value& shape) {
  if (std::holds_alternative<bool>(shape)) return type("boolean");
  if (std::holds_alternative<std::string>(shape)) return choice(outcome_names);
  if (std::holds_alternative<PerLane<double>>(shape)) return list(type("number"), lane_count, lane_count);
  return std::holds_alternative<Null>(shape) ? or_null("number") : type("number");
}

Json record_schema() {
  Json properties = Json::object();
  for (const Fact& fact : fact_shapes()) {
    if (fact.group.empty()) {
      properties[fact.name] = fact_schema(fact.value);
      continue;
    }
    Json& group = properties[std::string(fact.group)];
    if (group.is_null()) group = open(object());
    group["properties"][fact.name] = fact_schema(fact.value);
  }
  properties["counts"]["additionalProperties"] = type("number");
  Json hold = choice(hold_names);
  hold["enum"].push_back(nullptr);
  properties["judgements"] = list(open(object({{"beat", beats(ranges::beat)},
                                               {"lane", number(ranges::lane, "integer")},
                                               {"result", or_null("string")},
                                               {"offsetMs", or_null("number")},
                                               {"hold", hold}},
                                              {"beat", "lane"})));
  for (const std::string_view key : report_only_keys) properties[std::string(key)] = true;
  return with(open(object(properties)), {{"minProperties", 1}});
}

std::string document(const std::string& kind, const Json& properties,
                     const std::vector<std::string>& required, const Json& more = Json::object()) {
  const Json shared{{"format", {{"const", "sengoku-" + kind + "/1"}}},
                    {"$schema", type("string")},
                    {"title", type("string")},
                    {"author", type("string")},
                    {"meta", {{"description", "Anything you like."}}}};
  const Json head{{"$schema", "http://json-schema.org/draft-07/schema#"}, {"title", "sengoku " + kind}};
  return with(with(head, object(with(shared, properties), required)), more).dump(2) + "\n";
}

}  // namespace

std::string game_schema(Names rules) {
  const Json section = object({{"name", word()}, {"beats", beats(ranges::section)}}, {"name", "beats"});
  const Json stage = object(
      with({{"id", word()},
            {"bpm", number(ranges::bpm)},
            {"offsetSeconds", said(number(ranges::song_time), "Where beat 0 falls in the track.")},
            {"track", said(word(), "Relative to this file.")},
            {"sections", said(list(section), "They follow each other from beat 0.")},
            {"numbers",
             said({{"type", "object"}, {"additionalProperties", type("number")}}, "For a scoring script.")}},
           settings_references()),
      {"id"});
  Json properties = with(settings_properties(), settings_references());
  properties["validate"]["properties"]["rules"] = {
      {"type", "object"}, {"propertyNames", choice(rules)}, {"additionalProperties", choice(severity_names)}};
  properties["stages"] = list(stage);
  properties["test"] = object({{"layers", said(list(choice(layer_names), 0, layers.size()),
                                               "What `sengoku test` compares with the game's own record.")}});
  properties["lua"] = object({{"driver", said(word(), "Runs the game's own Lua. Relative to this file.")},
                              {"scoring", said(word(), "Keeps score and health in place of our formula.")},
                              {"paths", said(list(word()), "Further folders for `require`.")}});
  properties["measured"] = said(type("object"), "Written by `sengoku learn`.");
  const Json has_driver{{"required", Json::array({"lua"})}, {"properties", {{"lua", needs("driver")}}}};
  const Json has_tempos{{"properties", {{"stages", list(needs("bpm"))}}}};
  return document(
      "game", properties, {},
      with(settings_definitions(), {{"anyOf", Json::array({has_tempos, has_driver, needs("measured")})}}));
}

std::string chart_schema(Names rules) {
  const Json note =
      object({{"beat", said(beats(ranges::beat), R"(A number, or a fraction such as "16+1/3".)")},
              {"lane", said(number(ranges::lane, "integer"), "Left to right.")},
              {"length", said(beats(ranges::length), "In beats. A positive length makes a hold.")}},
             {"beat", "lane"});
  const Json waiver = object({{"rule", choice(rules)},
                              {"from", beats(ranges::beat)},
                              {"to", beats(ranges::beat)},
                              {"lane", number(ranges::lane, "integer")}},
                             {"rule"});
  const Json source =
      object({{"file", word()}, {"difficulty", word()}, {"read", word()}, {"written", word()}}, {"file"});
  return document("chart",
                  {{"stage", said(word(), "The stage's tempo and offset decide.")},
                   {"bpm", said(number(ranges::bpm), "The tempo that the chart was authored against.")},
                   {"offsetSeconds", number(ranges::song_time)},
                   {"track", said(word(), "For a chart with no stage. Relative to this file.")},
                   {"allow", said(list({{"anyOf", Json::array({choice(rules), waiver})}}),
                                  "Validation rules that this chart breaks on purpose.")},
                   {"source", said(source, "Written by `sengoku import`.")},
                   {"notes", list(note, 0, limits::notes)}},
                  {"notes"}, {{"anyOf", Json::array({needs("stage"), needs("bpm")})}});
}

std::string replay_schema() {
  const Json frame = list(Json::array({type("number"), or_null("number"), or_null("number")}), 2, 3);
  const Json pause{{"required", Json::array({"action"})},
                   {"properties", {{"action", {{"enum", Json::array({"pause", "resume"})}}}}}};
  const Json placed{{"anyOf", Json::array({needs("lane"), needs("key")})}};
  const Json input = with(object({{"time", type("number")},
                                  {"lane", number(ranges::lane, "integer")},
                                  {"key", word()},
                                  {"action", choice(action_names)}},
                                 {"time"}),
                          {{"oneOf", Json::array({placed, pause})}});
  return document(
      "replay",
      {{"chart", said(word(), "Relative to this file.")},
       {"stage", word()},
       {"difficulty", word()},
       {"calibrationSeconds", number(ranges::calibration)},
       {"beginsAt", said(type("number"), "The wall time at which the duel began.")},
       {"frames", said(list(frame, 1, limits::frames), "[now, audio] or [now, audio, songTime].")},
       {"inputs", list(input, 0, limits::inputs)},
       {"observed", said(record_schema(), "What the game itself decided.")},
       {"settings", said(object(settings_references()), "What the game had when this was recorded.")}},
      {"inputs"}, settings_definitions());
}

}  // namespace sengoku
