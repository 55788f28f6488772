// The one table of settings. It drives the parser and its range checks, `rules`, the schema, goldens,
// mutation and the manual.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/base/source.hpp"
#include "sengoku/game/layer.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

/// Where a value comes from. A default is from the game's notes, our guess at the game, or a choice about our
/// own checks; `learn` measures a value, and a person sets one.
enum class Origin { documented, assumed, tool, measured, set };
inline constexpr std::array<std::string_view, 5> origin_names{"documented", "assumed", "tool", "measured",
                                                              "set"};

/// Both ends included.
struct Range {
  double min = 0;
  double max = 0;

  constexpr bool holds(double value) const { return value >= min && value <= max; }
};

inline constexpr Range calibration_range{-limits::calibration, limits::calibration};

/// A choice is the number of one of its setting's `choices`.
using SettingField = std::variant<double*, int*, std::uint8_t*, std::string*>;
using SettingValue = std::variant<double, std::string>;

struct Setting {
  enum class Kind { number, whole_number, choice, name };

  std::string_view key;  ///< As in `sengoku.json`; "[]" stands for each element of a list.
  Origin origin = Origin::assumed;
  std::optional<Layer> layer;  ///< The first that it can change. Empty if no replay's figures depend on it.
  Range range;
  double step = 0;        ///< A small change, which a good regression suite notices.
  std::size_t count = 1;  ///< The elements of a list of fixed length.
  std::string_view meaning;
  SettingField (*field)(Settings&, std::size_t index) = nullptr;
  Names choices;
  /// Of a mechanism: the setting that turns it on by leaving its default, which may be this one.
  std::string_view turned_on_by;

  Kind kind() const;
  /// Only to read.
  SettingField field_in(const Settings& settings, std::size_t index = 0) const {
    return field(const_cast<Settings&>(settings), index);
  }
  /// False for a mechanism that is off, and for what only tunes one.
  bool in_play(const Settings& settings) const;
  /// False only for what tunes a mechanism that is off.
  bool matters(const Settings& settings) const { return turned_on_by == key || in_play(settings); }
  std::size_t count_in(const Settings& settings) const {
    return of_window() ? settings.rules.windows.size() : count;
  }
  bool of_window() const { return key.starts_with("rules.windows[]"); }
};

std::span<const Setting> settings_table();

/// Null for a key that is not in the table.
const Setting* find_setting(std::string_view key);

/// Throws std::out_of_range for a key that is not in the table.
const Setting& setting(std::string_view key);

/// One value of one setting, or of one element of a list.
struct Assignment {
  const Setting* setting = nullptr;
  std::size_t index = 0;
  SettingValue value;
  Position position = 0;

  /// With the index filled in: "rules.windows[0].seconds".
  std::string key() const;
  std::string value_text() const;
  void write_to(Settings& settings) const;
};

/// One value as it stands.
Assignment value_of(const Setting& which, const Settings& settings, std::size_t index = 0);

/// Every value, in the table's order.
std::vector<Assignment> list_settings(const Settings& settings);

/// Null if `assignments` leave that element alone.
const Assignment* find_assignment(std::span<const Assignment> assignments, const Setting& which,
                                  std::size_t index = 0);

/// One setting's values among these: "1000, 600, 300".
std::string values_text(std::span<const Assignment> assignments, const Setting& which);

/// As a file means them: its windows replace the list, each starting from the window of the same name, or
/// else of the same rank.
Settings assigned(Settings settings, std::span<const Assignment> assignments);

/// "key: before -> after" for each value that differs.
std::vector<std::string> changes_between(const Settings& before, const Settings& after);

/// Values that are each in range but cannot be meant together.
struct Conflict {
  const Setting* setting = nullptr;
  std::size_t index = 0;
  std::string message;
  std::string help;
};
std::optional<Conflict> find_conflict(const Settings& settings);

/// Throws std::invalid_argument if a number is out of its range, or the windows are out of order.
void require_usable(const Settings& settings);

}  // namespace sengoku
