#include "sengoku/report/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

std::string excerpt_text(const Place& place, Style style, Tone tone) {
  if (place.excerpt.empty()) return {};
  std::string line = place.excerpt;
  std::replace(line.begin(), line.end(), '\t', ' ');
  const std::string number = fmt::format("{:>5} |", place.line);
  const std::string margin = std::string(number.size() - 1, ' ') + "|";
  const std::string indent(display_width(printable(line.substr(0, place.caret))), ' ');
  return fmt::format("{} {}\n{} {}{}\n", style(Tone::faint, number), printable(line),
                     style(Tone::faint, margin), indent, style(tone, "^"));
}

/// The lines after the message, each given to `each(label, text)`.
void each_remark(const Finding& finding, auto&& each) {
  for (const std::string& detail : finding.details) each("", detail);
  if (!finding.help.empty()) each("help:", finding.help);
  if (!finding.note.empty()) each("note:", finding.note);
}

std::string percent_encoded(std::string_view text, std::string_view special) {
  std::string encoded;
  for (const char byte : printable(text)) {
    encoded += special.find(byte) == std::string_view::npos ? std::string(1, byte)
                                                            : fmt::format("%{:02X}", static_cast<int>(byte));
  }
  return encoded;
}

}  // namespace

std::string place_text(const Place& place) {
  return place.line == 0 ? place.file : fmt::format("{}:{}:{}", place.file, place.line, place.column);
}

std::string finding_text(const Finding& finding, Style style) {
  const Tone tone = finding.severity == Severity::error ? Tone::bad : Tone::doubtful;
  std::string text = fmt::format(
      "{} {} {}{}\n",
      style(Tone::strong, (finding.place.file.empty() ? "sengoku" : place_text(finding.place)) + ":"),
      style(tone, std::string(name_of(finding.severity, severity_names)) + ":"), printable(finding.message),
      finding.check.empty() ? "" : style(Tone::faint, " [" + finding.check + "]"));
  text += excerpt_text(finding.place, style, tone);
  each_remark(finding, [&](std::string_view label, const std::string& remark) {
    text += fmt::format("{} {}\n", label.empty() ? "     " : style(Tone::strong, label), printable(remark));
  });
  return text;
}

std::string inert_in_github_log(std::string text) {
  for (const std::string_view mark : {"::", "##["}) {
    for (std::size_t at = 0; (at = text.find(mark, at)) != std::string::npos;) text.insert(++at, " ");
  }
  return text;
}

std::string github_annotation(const Finding& finding) {
  const Place& place = finding.place;
  std::string properties;
  if (!place.file.empty())
    properties =
        "file=" + percent_encoded(place.file.substr(place.file.starts_with("./") ? 2 : 0), "%:,") + ",";
  if (place.line > 0) properties += fmt::format("line={},col={},", place.line, place.column);
  std::string message = percent_encoded(finding.message, "%");
  each_remark(finding, [&](std::string_view label, const std::string& remark) {
    message += fmt::format("%0A{}{}{}", label, label.empty() ? "" : " ", percent_encoded(remark, "%"));
  });
  return fmt::format("::{} {}title={}::{}\n", name_of(finding.severity, severity_names), properties,
                     finding.check.empty() ? "sengoku" : finding.check, message);
}

}  // namespace sengoku
