#include "sengoku/formats/text.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

#include <cmath>

#include "sengoku/base/limits.hpp"

namespace sengoku {
namespace {

std::optional<double> unsigned_decimal(std::string_view text) {
  text = trimmed(text);
  if (text.find_first_not_of("0123456789.") != std::string_view::npos) return std::nullopt;
  return parse_decimal(text);
}

}  // namespace

Error file_too_large(const std::string& file) {
  return {file, fmt::format("the file is larger than the limit of {} MiB", limits::file_bytes >> 20)};
}

void require_text(const Source& source) {
  if (source.text.size() > limits::file_bytes) throw file_too_large(source.name);
  const std::string_view start = std::string_view(source.text).substr(0, 2);
  if (start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != std::string_view::npos) {
    throw Error(source.name, "the file is UTF-16, or is not text", "save it as UTF-8");
  }
  if (source.text.starts_with("PK\x03\x04")) {
    throw Error(source.name, "the file is a zip archive, as a spreadsheet's own format is",
                "save it as text (CSV), or unpack it");
  }
}

std::string_view likely_ending(std::string_view text) {
  if (text.starts_with(byte_order_mark)) text.remove_prefix(byte_order_mark.size());
  text = trimmed(text);
  const auto has = [text](std::string_view part) { return text.find(part) != std::string_view::npos; };
  if (text.starts_with("osu file format")) return ".osu";
  if (text.starts_with('{')) return ".json";
  if (has("#NOTEDATA:")) return ".ssc";
  if (has("#NOTES:") || has("#BPMS:")) return ".sm";
  return text.empty() || (text.starts_with('/') && has("{")) ? ".json" : ".csv";
}

std::optional<double> parse_decimal(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  if (text.empty()) return std::nullopt;
  double value = 0;
  const auto [end, error] = fast_float::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return std::nullopt;
  return value;
}

std::optional<Beats> parse_beats(std::string_view text) {
  text = trimmed(text);
  const std::size_t slash = text.find('/');
  if (slash == std::string_view::npos) return parse_decimal(text);
  const std::optional<double> below = unsigned_decimal(text.substr(slash + 1));

  const std::string_view left = trimmed(text.substr(0, slash));
  const std::size_t last_number = left.find_last_of("+- \t") + 1;
  const std::optional<double> above = unsigned_decimal(left.substr(last_number));

  std::string_view before = trimmed(left.substr(0, last_number));
  const bool minus = before.ends_with('-');
  if (minus || before.ends_with('+')) {
    before = trimmed(before.substr(0, before.size() - 1));
  } else if (before.starts_with('-')) {
    return std::nullopt;  // "-1 1/3" could be -4/3 or -2/3.
  }
  const std::optional<double> whole = before.empty() ? 0 : parse_decimal(before);
  if (!below || !above || !whole || *below == 0) return std::nullopt;
  // One division, so that every way of writing a fraction gives the same double.
  const Beats beats = (*whole * *below + (minus ? -*above : *above)) / *below;
  return std::isfinite(beats) ? std::optional(beats) : std::nullopt;
}

}  // namespace sengoku
