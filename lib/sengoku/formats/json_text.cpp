#include "sengoku/formats/json_text.hpp"

#include <nlohmann/json.hpp>

#include "sengoku/base/fraction.hpp"

namespace sengoku {
namespace {

/// Past this, a second and slower parse would not be a quick refusal.
constexpr std::size_t largest_explained = 8 << 20;

std::size_t end_of_string(std::string_view text, std::size_t opening) {
  std::size_t at = opening + 1;
  while (at < text.size() && text[at] != '"') at += text[at] == '\\' ? 2 : 1;
  return at;
}

std::size_t end_of_comment(std::string_view text, std::size_t slash) {
  if (text.substr(slash, 2) == "//") return std::min(text.size(), text.find_first_of("\r\n", slash));
  const std::size_t close =
      text.substr(slash, 2) == "/*" ? text.find("*/", slash + 2) : std::string_view::npos;
  return close == std::string_view::npos ? slash : close + 2;
}

/// Keeps nothing but the first error.
struct SyntaxCheck final : nlohmann::json_sax<nlohmann::json> {
  std::size_t position = 0;
  std::string reason;

  bool null() override { return true; }
  bool boolean(bool /*value*/) override { return true; }
  bool number_integer(number_integer_t /*value*/) override { return true; }
  bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
  bool string(string_t& /*value*/) override { return true; }
  bool binary(binary_t& /*value*/) override { return true; }
  bool start_object(std::size_t /*size*/) override { return true; }
  bool key(string_t& /*name*/) override { return true; }
  bool end_object() override { return true; }
  bool start_array(std::size_t /*size*/) override { return true; }
  bool end_array() override { return true; }

  bool parse_error(std::size_t read, const std::string& /*token*/,
                   const nlohmann::json::exception& error) override {
    const std::string_view what = error.what();
    const std::size_t dash = what.find(" - ");
    position = read - 1;
    reason = what.substr(dash != std::string_view::npos ? dash + 3 : what.find("] ") + 2, 120);
    return false;
  }
};

}  // namespace

std::string json_string(std::string_view text, Escape escape) {
  const auto plain = [](char byte) { return byte >= ' ' && byte <= '~' && byte != '"' && byte != '\\'; };
  if (std::all_of(text.begin(), text.end(), plain))
    return '"' + std::string(text) + '"';  // Ten times as quick.
  return nlohmann::json(text).dump(-1, ' ', escape == Escape::beyond_ascii,
                                   nlohmann::json::error_handler_t::replace);
}

bool is_utf8(std::string_view text) { return nlohmann::json::parse(json_string(text)) == std::string(text); }

std::string json_value(const Value& value) {
  const auto* text = std::get_if<std::string>(&value);
  return text != nullptr ? json_string(*text) : value_text(value);
}

std::string json_beat(Beats beat) {
  std::string text = beat_text(beat);
  return text.find('/') == std::string::npos ? text : '"' + text + '"';
}

JsonFile::JsonFile(std::string_view kind, std::string_view schema)
    : text_("{\n  \"format\": \"sengoku-" + std::string(kind) + "/1\"") {
  add_text("$schema", schema);
}

void JsonFile::add(std::string_view key, std::string_view json) {
  text_.append(",\n  \"").append(key).append("\": ").append(json);
}

void JsonFile::add_text(std::string_view key, std::string_view text) {
  if (!text.empty()) add(key, json_string(text));
}

void JsonFile::add_number(std::string_view key, std::optional<double> number) {
  if (number) add(key, number_text(*number));
}

std::string settings_json(std::span<const Assignment> assignments) {
  nlohmann::ordered_json json = nlohmann::ordered_json::object();
  for (const Assignment& each : assignments) {
    std::string pointer = "/" + each.key();
    std::erase(pointer, ']');
    std::replace_if(
        pointer.begin(), pointer.end(), [](char byte) { return byte == '.' || byte == '['; }, '/');
    const bool is_text = std::holds_alternative<std::string>(each.value);
    json[nlohmann::ordered_json::json_pointer(pointer)] =
        is_text ? nlohmann::ordered_json(each.value_text())
                : nlohmann::ordered_json::parse(each.value_text());
  }
  return json.dump();
}

bool is_json(std::string_view text) { return nlohmann::json::accept(text, true); }

bool may_need_blanking(std::string_view text) {
  for (std::size_t at = text.find('/'); at < text.size() - 1; at = text.find('/', at + 1)) {
    if (text[at + 1] == '/' || text[at + 1] == '*') return true;
  }
  return text.starts_with(byte_order_mark);
}

void blank_comments(std::string& text) {
  if (!may_need_blanking(text)) return;
  if (text.starts_with(byte_order_mark)) text.replace(0, byte_order_mark.size(), byte_order_mark.size(), ' ');
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (text[at] == '"') {
      at = end_of_string(text, at);
    } else if (text[at] == '/') {
      const std::size_t length = end_of_comment(text, at) - at;
      if (length == 0) return;  // A syntax error, which the parser will report.
      text.replace(at, length, length, ' ');
    }
  }
}

void explain_syntax(const Source& source, std::size_t near) {
  SyntaxCheck check;
  check.position = near;
  check.reason = "a bracket, quote, comma or number here is malformed";
  std::string blanked;
  if (source.text.size() <= largest_explained) {
    blanked = source.text;
    blank_comments(blanked);
    nlohmann::json::sax_parse(blanked, &check);
  }
  if (check.position >= source.text.size()) {
    throw Error(source, source.text.find_last_not_of(" \t\r\n") + 1, "the file ends before its JSON does",
                "it may be cut short, or lack a closing bracket or quote");
  }
  if (!blanked.empty() && (blanked[check.position] == ']' || blanked[check.position] == '}')) {
    const std::size_t before = blanked.find_last_not_of(" \t\r\n", check.position - 1);
    if (blanked[before] == ',')
      throw Error(source, before, "not valid JSON: a trailing comma", "remove the comma");
  }
  throw Error(source, check.position, "not valid JSON: " + check.reason,
              "look here for a missing comma, quote or bracket");
}

}  // namespace sengoku
