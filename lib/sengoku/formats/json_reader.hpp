// Strict JSON reading with positions, shared by all of our formats. Not installed: it includes simdjson.
#pragma once

#include <simdjson.h>

#include <algorithm>
#include <bit>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku {

/// A value that is read once, in file order. `name` is what messages call it.
class JsonValue {
public:
  using Type = simdjson::ondemand::json_type;

  /// `text` is what simdjson reads: the source's own bytes, or a copy with the same offsets.
  struct File {
    const Source& source;
    const char* text;
  };

  JsonValue(const File& file, simdjson::ondemand::value value, std::string_view name)
      : file_(&file), value_(value), name_(name) {}

  Position position() { return static_cast<Position>(value_.raw_json_token().data() - file_->text); }
  bool is(Type type) { return take(value_.type(), "a JSON value") == type; }
  bool is_null() { return is(Type::null) && token() == "null"; }

  double number() {
    const std::string_view token = value_.raw_json_token();
    // Of simdjson's two parsers, this is the quicker on short numbers and the other on long ones.
    if (token.size() <= 12) return take(value_.get_double(), "a number");
    // Past 19 characters simdjson 3.0 can give wrong values, with no error, so there it only checks the
    // syntax.
    simdjson::ondemand::number number;
    if (token.size() <= 19 && value_.get_number().get(number) == simdjson::SUCCESS) return number.as_double();
    return long_number(take(value_.get_double(), "a number"));
  }

  std::string_view text() { return take(value_.get_string(), "text in quotes"); }
  bool flag() { return take(value_.get_bool(), "true or false"); }

  double number(Range range) {
    const double value = number();
    if (!range.holds(value)) refuse(range, "a number");
    return value;
  }

  int whole_number(Range range) {
    const double value = number();
    if (!range.holds(value) || value != static_cast<int>(value)) refuse(range, "a whole number");
    return static_cast<int>(value);
  }

  /// Text that is not empty.
  std::string word();

  template <class Enum>
  Enum choice(Names names) {
    const std::string_view value = text();
    const std::optional<Enum> chosen = named<Enum>(value, names);
    if (!chosen) refuse(value, names);
    return *chosen;
  }

  /// Calls `each(element)`, and refuses more than `most` of them.
  void elements(std::string_view element_name, std::size_t most, auto&& each) {
    std::size_t count = 0;
    for (auto element : take(value_.get_array(), "a list in [ ]")) {
      if (count++ == most) refuse_length(most);
      each(JsonValue(*file_, take(element, "a list"), element_name));
    }
  }

  /// Calls `each(key, key's position, value)`.
  void any_members(auto&& each) {
    for (auto member : take(value_.get_object(), "an object in { }")) {
      simdjson::ondemand::field field = take(member, "an object");
      const auto where = static_cast<Position>(field.key().raw() - 1 - file_->text);
      // Most keys have no escapes, and need no copy.
      const char* end = field.key().raw();
      while (*end != '"' && *end != '\\') ++end;
      const std::string_view key =
          *end == '"' ? std::string_view(field.key().raw(), end) : take(field.unescaped_key(), "an object");
      each(key, where, JsonValue(*file_, field.value(), key));
    }
  }

  /// Calls `each(key, value)`. Refuses unknown and repeated keys, and the absence of any of the first
  /// `required` keys.
  void members(Names keys, std::size_t required, auto&& each) {
    std::uint64_t seen = 0;
    any_members([&](std::string_view key, Position where, JsonValue value) {
      const auto index = static_cast<std::size_t>(std::find(keys.begin(), keys.end(), key) - keys.begin());
      if (index == keys.size() || (seen >> index & 1) != 0) refuse_key(key, where, keys);
      seen |= std::uint64_t{1} << index;
      each(keys[index], value);
    });
    if (const auto lacking = static_cast<std::size_t>(std::countr_one(seen)); lacking < required) {
      refuse_absence(keys[lacking]);
    }
  }

  /// Checks a value that means nothing to us, since simdjson does not check what it passes over.
  void skip(int depth = 1);

  const Source& source() const { return file_->source; }
  [[noreturn]] void fail(std::string message, std::string help = {});
  [[noreturn]] void refuse_key(std::string_view key, Position where, Names keys);
  [[noreturn]] void refuse_absence(std::string_view key);

private:
  template <class T>
  T take(simdjson::simdjson_result<T> result, const char* expected) {
    if (result.error() != simdjson::SUCCESS) [[unlikely]]
      refuse(result.error(), expected);
    return std::move(result).value_unsafe();
  }

  double long_number(double otherwise);
  std::string_view token();
  [[noreturn]] void refuse(std::string_view value, Names names);
  [[noreturn]] void refuse(simdjson::error_code error, const char* expected);
  [[noreturn]] void refuse(Range range, const char* kind);
  [[noreturn]] void refuse_length(std::size_t most);

  const File* file_;
  simdjson::ondemand::value value_;
  std::string_view name_;
};

/// Reads a file of the format `sengoku-KIND/1`, calling `each(key, value)` for `keys` as `members` does. The
/// keys that every format shares are checked here, and passed on only if they are among `keys`. A byte-order
/// mark and comments are fine.
void read_json(const Source& source, std::string_view kind, Names keys, std::size_t required,
               const std::function<void(std::string_view, JsonValue&)>& each);

/// Calls `read` for one key of such a file, if it is there, without reading the rest.
void read_json_member(const Source& source, std::string_view kind, std::string_view key,
                      const std::function<void(JsonValue&)>& read);

/// About how many things a file has, each opened by this bracket. Refuses far more than `most` without
/// parsing.
std::size_t count_brackets(const Source& source, char bracket, std::size_t most, std::string_view things);

}  // namespace sengoku
