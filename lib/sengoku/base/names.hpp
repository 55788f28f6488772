// Words that users type: the names of an enum's values, and the nearest known word to a wrong one.
#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sengoku {

using Names = std::span<const std::string_view>;

template <class Enum>
constexpr std::string_view name_of(Enum value, Names names) {
  return names[static_cast<std::size_t>(value)];
}

template <class Enum>
constexpr std::optional<Enum> named(std::string_view name, Names names) {
  const auto found = std::find(names.begin(), names.end(), name);
  if (found == names.end()) return std::nullopt;
  return static_cast<Enum>(found - names.begin());
}

/// Equal but for the case of ASCII letters.
bool same_word(std::string_view a, std::string_view b);

/// Whether `name` ends with `ending`, in any case.
bool has_ending(std::string_view name, std::string_view ending);

/// Those that are not empty, with `separator` between them.
std::string joined(const std::vector<std::string>& words, std::string_view separator = ", ");

/// "a", "a and b", "a, b and c".
std::string listed(std::span<const std::string> words, std::string_view last = "and");

/// "1 note", "2 notes".
std::string counted(std::size_t count, std::string_view one, std::string_view many = {});

/// A help line for a word that is not one of `known`: the nearest, or else all of them.
std::string suggest(std::string_view word, Names known);

/// A user's word in quotes, cut short if it is too long for a message.
std::string in_quotes(std::string_view word);

}  // namespace sengoku
