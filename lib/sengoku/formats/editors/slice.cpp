#include "sengoku/formats/editors/slice.hpp"

#include <fmt/format.h>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku::editors {

std::optional<double> Slice::number() const { return parse_decimal(trimmed().text); }

Finding not_a_number(Slice slice, std::string_view what) {
  return {.message = fmt::format("{} is {}, which is not a number", what, slice.quoted()),
          .help = "write a plain number, with a decimal point and never a decimal comma",
          .position = slice.trimmed().position};
}

double number_in(const Source& source, Slice slice, std::string_view what) {
  if (const std::optional<double> value = slice.number()) return *value;
  const Finding fault = not_a_number(slice, what);
  throw Error(source, fault.position, fault.message, fault.help);
}

Finding not_one_tempo(Position position, std::string_view what) {
  return {.message = fmt::format("the chart is not one fixed tempo: {}", what),
          .help =
              "a stage has one tempo from start to end; remove this in the editor and place the notes on "
              "one grid",
          .position = position};
}

Error too_many_notes(const Source& source, Position position) {
  return {source, position, fmt::format("the file has more than {} notes", limits::notes)};
}

void Occurrences::report(std::vector<Finding>& remarks, std::string_view verb, std::string_view noun,
                         std::string_view rest, std::string_view help) const {
  if (count_ == 0) return;
  remarks.push_back({.severity = Severity::warning,
                     .message = fmt::format("{} {}{}", verb, counted(count_, noun), rest),
                     .help = std::string(help),
                     .position = first_});
}

}  // namespace sengoku::editors
