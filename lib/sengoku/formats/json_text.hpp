// JSON at the level of characters: strings, comments and syntax errors.
#pragma once

#include <string>
#include <string_view>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku {

/// A file from a later version of this program, which must not be mistaken for a damaged one.
class NewerFormat : public Error {
public:
  using Error::Error;
};

enum class Escape { controls, beyond_ascii };

/// A JSON string. Bytes that are not UTF-8 become U+FFFD.
std::string json_string(std::string_view text, Escape escape = Escape::controls);

bool is_utf8(std::string_view text);

std::string json_value(const Value& value);

/// A number, or a fraction in quotes where a decimal would not be exact.
std::string json_beat(Beats beat);

/// The values as one line of JSON, nested as in a game file.
std::string settings_json(std::span<const Assignment> assignments);

/// One of our files, laid out for review: a key a line, and an element of a list a line.
class JsonFile {
public:
  explicit JsonFile(std::string_view kind, std::string_view schema = {});

  void add(std::string_view key, std::string_view json);
  void add_text(std::string_view key, std::string_view text);           ///< Unless it is empty.
  void add_number(std::string_view key, std::optional<double> number);  ///< Unless there is none.

  void add_list(std::string_view key, const auto& items, auto&& json_of) {
    add(key, "[");
    for (const auto& item : items) {
      text_ += text_.back() == '[' ? "\n    " : ",\n    ";
      text_ += json_of(item);
    }
    text_ += items.empty() ? "]" : "\n  ]";
  }

  std::string finish() { return std::move(text_ += "\n}\n"); }

private:
  std::string text_;
};

/// Whether the text is well-formed, comments and all.
bool is_json(std::string_view text);

/// Quick, and never wrongly false.
bool may_need_blanking(std::string_view text);

/// Turns a byte-order mark and comments into spaces, so that every offset stays as it was.
void blank_comments(std::string& text);

/// Throws the first syntax error in a file that is known to have one, at about `near`.
[[noreturn]] void explain_syntax(const Source& source, std::size_t near);

}  // namespace sengoku
