#include "sengoku/report/html/markup.hpp"

#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/report/terminal.hpp"

namespace sengoku::html {

Html::Html(std::string_view text) {
  for (const char byte : printable(text)) {
    switch (byte) {
      case '&': bytes_ += "&amp;"; break;
      case '<': bytes_ += "&lt;"; break;
      case '>': bytes_ += "&gt;"; break;
      case '"': bytes_ += "&quot;"; break;
      default: bytes_ += byte;
    }
  }
}

// Adding 0 makes -0 and 0 one.
Html::Html(double coordinate) : bytes_(number_text(std::round(coordinate * 100) / 100 + 0.0)) {}

Html::Html(std::string_view pattern, std::initializer_list<Html> values) {
  for (const Html& value : values) {
    const std::size_t gap = pattern.find("{}");
    bytes_.append(pattern.substr(0, gap)).append(value.bytes_);
    pattern.remove_prefix(gap + 2);
  }
  bytes_ += pattern;
}

}  // namespace sengoku::html
