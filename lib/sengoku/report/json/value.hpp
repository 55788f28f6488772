// JSON for reports: on one line, in ASCII, with its numbers unrounded.
#pragma once

#include <concepts>
#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "sengoku/base/finding.hpp"

namespace sengoku {

/// The text of one value. It is built as text and never as a tree, which would cost ten times as much.
class Json {
public:
  using Member = std::pair<std::string_view, Json>;

  Json() : text_("null") {}
  Json(std::monostate /*null*/) : Json() {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(double number);
  Json(std::integral auto count) : text_(std::to_string(count)) {}
  Json(std::string_view text);
  Json(const std::string& text) : Json(std::string_view(text)) {}
  Json(const char* text) : Json(std::string_view(text)) {}
  template <class T>
  Json(const std::optional<T>& value) : Json(value ? Json(*value) : Json()) {}
  template <class... Types>
  Json(const std::variant<Types...>& value)
      : Json(std::visit([](const auto& held) { return Json(held); }, value)) {}
  template <class T, std::size_t Count>
  Json(const std::array<T, Count>& items) : Json(list(items)) {}

  static Json object(std::initializer_list<Member> members = {});

  template <class JsonOf = std::identity>
  static Json list(const auto& items, JsonOf json_of = {}) {
    Json json;
    json.text_ = "[";
    for (const auto& item : items)
      json.text_.append(json.text_.size() > 1 ? "," : "") += Json(json_of(item)).text_;
    json.text_ += ']';
    return json;
  }

  /// To an object.
  Json& add(std::string_view key, const Json& value);

  const std::string& text() const { return text_; }
  std::string line() const { return text_ + '\n'; }

private:
  std::string text_;
};

inline Json or_null(std::string_view text) { return text.empty() ? Json() : Json(text); }
inline Json in_ms(std::optional<Seconds> time) { return time ? Json(to_ms(*time)) : Json(); }

Json finding_json(const Finding& finding);

/// For a file that could not be read.
Json failure_json(const std::string& file, const Finding& failure);

}  // namespace sengoku
