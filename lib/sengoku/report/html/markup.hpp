// Markup that users' text cannot break: tags come only from literals, and all else is escaped on its way in.
#pragma once

#include <concepts>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <string_view>

namespace sengoku::html {

/// Literal markup, with a "{}" for each of `Values`. It cannot be made at run time, so never from input.
template <std::size_t Values>
struct Pattern {
  consteval Pattern(const char* literal) : text(literal) {
    std::size_t gaps = 0;
    for (std::size_t i = 1; i < text.size(); ++i) gaps += text[i - 1] == '{' && text[i] == '}' ? 1 : 0;
    if (gaps != Values) throw std::logic_error("a pattern needs one {} for each value");
  }

  std::string_view text;
};

/// Safe between tags, and in an attribute within double quotes.
class Html {
public:
  Html() = default;
  Html(std::string_view text);
  Html(const std::string& text) : Html(std::string_view(text)) {}
  Html(const char* text) : Html(std::string_view(text)) {}
  Html(double coordinate);  ///< To two decimals at most.
  Html(std::integral auto number) : bytes_(std::to_string(number)) {}

  template <class... Values>
  friend Html markup(Pattern<sizeof...(Values)> pattern, const Values&... values);

  Html& operator+=(const Html& more) {
    bytes_ += more.bytes_;
    return *this;
  }
  friend Html operator+(Html first, const Html& second) { return std::move(first += second); }

  bool empty() const { return bytes_.empty(); }
  const std::string& bytes() const { return bytes_; }

private:
  Html(std::string_view pattern, std::initializer_list<Html> values);

  std::string bytes_;
};

template <class... Values>
Html markup(Pattern<sizeof...(Values)> pattern, const Values&... values) {
  return Html(pattern.text, {Html(values)...});
}

}  // namespace sengoku::html
