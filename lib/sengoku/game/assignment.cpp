// Reading, writing and comparing settings through their table.
#include <algorithm>
#include <stdexcept>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku {
namespace {

struct Read {
  Names choices;

  SettingValue operator()(const double* field) const { return *field; }
  SettingValue operator()(const int* field) const { return static_cast<double>(*field); }
  SettingValue operator()(const std::uint8_t* field) const { return std::string(name_of(*field, choices)); }
  SettingValue operator()(const std::string* field) const { return *field; }
};

struct Write {
  const SettingValue& value;
  Names choices;

  void operator()(double* field) const { *field = std::get<double>(value); }
  void operator()(int* field) const { *field = static_cast<int>(std::get<double>(value)); }
  void operator()(std::uint8_t* field) const {
    *field = named<std::uint8_t>(std::get<std::string>(value), choices).value();
  }
  void operator()(std::string* field) const { *field = std::get<std::string>(value); }
};

struct Allowed {
  const Setting& which;

  bool operator()(auto* number) const { return which.range.holds(*number); }
  bool operator()(std::uint8_t* const choice) const { return *choice < which.choices.size(); }
  bool operator()(std::string* /*name*/) const { return true; }
};

std::optional<Conflict> conflict_with_earlier(const Assignment& later, const Assignment& earlier) {
  const auto conflict = [&](const std::string& relation, std::string help) {
    return Conflict{
        .setting = later.setting,
        .index = later.index,
        .message = later.key() + " is " + later.value_text() + ", " + relation + " " + earlier.key(),
        .help = std::move(help)};
  };
  if (const auto* name = std::get_if<std::string>(&later.value)) {
    if (same_word(*name, std::get<std::string>(earlier.value)))
      return conflict("the same as", "give each its own");
  } else if (!later.setting->of_window() || later.setting->key.ends_with("seconds")) {
    if (later.value <= earlier.value) {
      return conflict("no more than", later.setting->of_window() ? "put the windows in order, narrowest first"
                                                                 : "put the values in ascending order");
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Assignment::key() const {
  std::string text(setting->key);
  if (const std::size_t bracket = text.find(']'); bracket != std::string::npos) {
    text.insert(bracket, std::to_string(index));
  }
  return text;
}

std::string Assignment::value_text() const {
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? number_text(*number) : std::get<std::string>(value);
}

void Assignment::write_to(Settings& settings) const {
  std::visit(Write{value, setting->choices}, setting->field(settings, index));
}

Assignment value_of(const Setting& which, const Settings& settings, std::size_t index) {
  return {.setting = &which,
          .index = index,
          .value = std::visit(Read{which.choices}, which.field_in(settings, index))};
}

std::vector<Assignment> list_settings(const Settings& settings) {
  std::vector<Assignment> all;
  for (const Setting& each : settings_table()) {
    for (std::size_t i = 0; i < each.count_in(settings); ++i) all.push_back(value_of(each, settings, i));
  }
  return all;
}

const Assignment* find_assignment(std::span<const Assignment> assignments, const Setting& which,
                                  std::size_t index) {
  for (const Assignment& each : assignments) {
    if (each.setting == &which && each.index == index) return &each;
  }
  return nullptr;
}

std::string values_text(std::span<const Assignment> assignments, const Setting& which) {
  std::vector<std::string> values;
  for (const Assignment& each : assignments) {
    if (each.setting == &which) values.push_back(each.value_text());
  }
  return joined(values);
}

Settings assigned(Settings settings, std::span<const Assignment> assignments) {
  const std::vector<Window>& known = settings.rules.windows;
  std::vector<Window> windows;
  while (const Assignment* name =
             find_assignment(assignments, setting("rules.windows[].name"), windows.size())) {
    const auto namesake = std::find_if(known.begin(), known.end(), [name](const Window& window) {
      return window.name == name->value_text();
    });
    windows.push_back(namesake == known.end() ? known[std::min(windows.size(), known.size() - 1)]
                                              : *namesake);
  }
  if (!windows.empty()) settings.rules.windows = std::move(windows);
  for (const Assignment& each : assignments) each.write_to(settings);
  return settings;
}

std::vector<std::string> changes_between(const Settings& before, const Settings& after) {
  std::vector<std::string> changes;
  for (const Setting& each : settings_table()) {
    const std::size_t had = each.count_in(before);
    const std::size_t has = each.count_in(after);
    for (std::size_t i = 0; i < std::max(had, has); ++i) {
      const Assignment was = value_of(each, i < had ? before : after, i);
      const Assignment now = value_of(each, i < has ? after : before, i);
      if (i < had && i < has && was.value == now.value) continue;
      changes.push_back(was.key() + ": " + (i < had ? was.value_text() : "none") + " -> " +
                        (i < has ? now.value_text() : "none"));
    }
  }
  return changes;
}

std::optional<Conflict> find_conflict(const Settings& settings) {
  const std::vector<Assignment> all = list_settings(settings);
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (all[i].setting->of_window() && same_word(all[i].value_text(), miss_name)) {
      return Conflict{all[i].setting, all[i].index, "a window cannot be called MISS",
                      "a MISS is a note that no press took; set rules.missAfter for that"};
    }
    for (std::size_t back = 1; back <= all[i].index; ++back) {
      if (auto conflict = conflict_with_earlier(all[i], all[i - back])) return conflict;
    }
  }
  return std::nullopt;
}

void require_usable(const Settings& settings) {
  const std::vector<Window>& windows = settings.rules.windows;
  if (windows.empty() || windows.size() > limits::windows ||
      !std::ranges::is_sorted(windows, {}, &Window::seconds))
    throw std::invalid_argument("there must be 1 to 32 windows, narrowest first");
  for (const Setting& each : settings_table()) {
    for (std::size_t i = 0; i < each.count_in(settings); ++i) {
      if (!std::visit(Allowed{each}, each.field_in(settings, i)))
        throw std::invalid_argument(std::string(each.key) + " is out of its range");
    }
  }
}

}  // namespace sengoku
