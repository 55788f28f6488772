// Values that several of our formats hold. Not installed: it includes simdjson.
#pragma once

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/json_reader.hpp"
#include "sengoku/formats/ranges.hpp"
#include "sengoku/game/record.hpp"

namespace sengoku {

inline Lane read_lane(JsonValue& value) { return value.whole_number(ranges::lane); }

Beats read_fraction(JsonValue& value, Range range);

/// A number, or a fraction in quotes.
inline Beats read_beats(JsonValue& value, Range range = ranges::beat) {
  return value.is(JsonValue::Type::string) ? read_fraction(value, range) : value.number(range);
}

/// A result under the JSON report's names, of which any may be left out.
Record read_record(JsonValue& value);

/// The same, but refuses one that is empty or seems to misspell a key.
Record read_observed(JsonValue& value);

/// Reads the members of one of the table's objects, such as "rules".
/// `other` is given any key in `other_keys`.
void read_settings(JsonValue& value, const std::string& path, std::vector<Assignment>& into,
                   Names other_keys = {},
                   const std::function<void(std::string_view, JsonValue&)>& other = {});

/// The objects that hold the game's own settings.
inline constexpr std::array<std::string_view, 3> setting_groups{"clock", "rules", "highway"};

/// An object of `setting_groups`, as a log or a golden carries.
std::vector<Assignment> read_carried_settings(JsonValue& value);

/// Throws `Error` if the values cannot be meant together.
void check_settings(const Source& source, std::span<const Assignment> given);

}  // namespace sengoku
