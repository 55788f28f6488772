#include "sengoku/formats/json_fields.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {

Beats read_fraction(JsonValue& value, Range range) {
  const std::string_view text = value.text();
  const std::optional<Beats> beats = parse_beats(text);
  if (!beats) {
    value.fail(fmt::format("{} is not a number of beats", in_quotes(text)),
               R"(write it like 16, 16.25, "67/4" or "16+1/3", with a denominator that is not 0)");
  }
  if (!range.holds(*beats)) {
    value.fail(fmt::format("{} is not from {} to {} beats", in_quotes(text), number_text(range.min),
                           number_text(range.max)));
  }
  return *beats;
}

}  // namespace sengoku
