// Reads settings by walking the table's keys alongside the JSON.
#include <fmt/format.h>

#include "sengoku/formats/json_fields.hpp"

namespace sengoku {
namespace {

/// The next part of each key below `path`, such as "nudge" below "clock".
std::vector<std::string_view> keys_below(const std::string& path) {
  std::vector<std::string_view> keys;
  for (const Setting& each : settings_table()) {
    if (!each.key.starts_with(path + ".")) continue;
    const std::string_view rest = each.key.substr(path.size() + 1);
    const std::string_view key = rest.substr(0, rest.find_first_of(".["));
    if (keys.empty() || keys.back() != key) keys.push_back(key);
  }
  return keys;
}

Assignment read_value(JsonValue& value, const Setting& which, std::size_t index) {
  Assignment assignment{.setting = &which, .index = index, .position = value.position()};
  switch (which.kind()) {
    case Setting::Kind::number: assignment.value = value.number(which.range); break;
    case Setting::Kind::whole_number:
      assignment.value = static_cast<double>(value.whole_number(which.range));
      break;
    case Setting::Kind::choice:
      assignment.value = std::string(name_of(value.choice<std::size_t>(which.choices), which.choices));
      break;
    case Setting::Kind::name: assignment.value = value.word(); break;
  }
  return assignment;
}

void read_list(JsonValue& list, const Setting& which, std::vector<Assignment>& into) {
  std::size_t count = 0;
  list.elements(which.key, which.count,
                [&](JsonValue value) { into.push_back(read_value(value, which, count++)); });
  if (count < which.count)
    list.fail(fmt::format("{} needs {} values, and has {}", which.key, which.count, count));
}

/// A window needs its name and width.
void read_window(JsonValue& window, std::size_t index, std::vector<Assignment>& into) {
  const std::string path = "rules.windows[]";
  const std::vector<std::string_view> keys = keys_below(path);
  const auto field = [&](std::string_view key) -> const Setting& {
    return setting(path + "." + std::string(key));
  };
  window.members(keys, 2, [&](std::string_view key, JsonValue value) {
    into.push_back(read_value(value, field(key), index));
  });
}

/// Only a window with a default's name may leave its other values to that default.
void require_whole_window(const Source& source, std::span<const Assignment> given, const Assignment& name) {
  for (const Window& known : Rules().windows) {
    if (known.name == name.value_text()) return;
  }
  for (const std::string_view key : keys_below("rules.windows[]")) {
    if (find_assignment(given, setting("rules.windows[]." + std::string(key)), name.index) == nullptr)
      throw Error(source, name.position, fmt::format("a window needs {}", in_quotes(key)),
                  "only KIWAMI, SHIN and KA have defaults");
  }
}

void read_member(JsonValue& value, const std::string& path, std::vector<Assignment>& into) {
  if (const Setting* single = find_setting(path)) {
    into.push_back(read_value(value, *single, 0));
  } else if (const Setting* list = find_setting(path + "[]")) {
    read_list(value, *list, into);
  } else if (path == "rules.windows") {
    std::size_t count = 0;
    value.elements("a window", limits::windows,
                   [&](JsonValue window) { read_window(window, count++, into); });
    if (count == 0) value.fail("there are no windows", "list at least one, or leave the key out");
  } else {
    read_settings(value, path, into);
  }
}

}  // namespace

void read_settings(JsonValue& value, const std::string& path, std::vector<Assignment>& into, Names other_keys,
                   const std::function<void(std::string_view, JsonValue&)>& other) {
  std::vector<std::string_view> keys = keys_below(path);
  keys.insert(keys.end(), other_keys.begin(), other_keys.end());
  value.members(keys, 0, [&](std::string_view key, JsonValue member) {
    if (named<std::size_t>(key, other_keys)) return other(key, member);
    read_member(member, path + "." + std::string(key), into);
  });
}

std::vector<Assignment> read_carried_settings(JsonValue& value) {
  std::vector<Assignment> given;
  value.members(setting_groups, 0, [&](std::string_view key, JsonValue group) {
    read_settings(group, std::string(key), given);
  });
  check_settings(value.source(), given);
  return given;
}

void check_settings(const Source& source, std::span<const Assignment> given) {
  if (given.empty()) return;
  for (const Assignment& each : given) {
    if (each.setting->key == "rules.windows[].name") require_whole_window(source, given, each);
  }
  if (const std::optional<Conflict> conflict = find_conflict(assigned({}, given))) {
    // Lists are given whole, so both sides of any conflict are in the file.
    const Assignment* culprit = find_assignment(given, *conflict->setting, conflict->index);
    throw Error(source, culprit->position, conflict->message, conflict->help);
  }
}

}  // namespace sengoku
