#include "sengoku/formats/json_reader.hpp"

#include <fmt/format.h>

#include <charconv>
#include <set>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/limits.hpp"
#include "sengoku/formats/json_text.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

constexpr std::array<std::string_view, 5> shared_keys{"format", "$schema", "title", "author", "meta"};

[[noreturn]] void refuse_syntax(const Source& source, simdjson::error_code error, std::size_t near) {
  if (error == simdjson::MEMALLOC) throw std::bad_alloc();
  if (error == simdjson::UTF8_ERROR)
    throw Error(source.name, "the file is not UTF-8 text", "save it as UTF-8");
  explain_syntax(source, near);
}

/// A file that is one object, indexed by simdjson and ready to be walked.
class Document {
public:
  explicit Document(const Source& source) : text_(prepare(source)), file_{source, text_.data()} {
    const std::size_t first = text_.find_first_not_of(" \t\r\n");
    if (first == std::string::npos) throw Error(source.name, "the file is empty");
    if (text_[first] != '{') throw Error(source, first, "the file must be one JSON object, in { }");
    if (text_[text_.find_last_not_of(" \t\r\n")] != '}') explain_syntax(source, text_.size());
    restart();
  }

  void restart() { expect(parser_.iterate(text_.data(), text_.size(), text_.capacity()).get(document_)); }

  JsonValue root() {
    simdjson::ondemand::value value;
    expect(document_.get_value().get(value));
    return {file_, value, "the file"};
  }

  std::optional<JsonValue> find(std::string_view key) {
    simdjson::ondemand::value value;
    if (document_[key].get(value) != simdjson::SUCCESS) return std::nullopt;
    return JsonValue(file_, value, key);
  }

  void expect_end() {
    const char* rest = nullptr;
    if (document_.current_location().get(rest) == simdjson::SUCCESS)
      explain_syntax(file_.source, rest - file_.text);
  }

private:
  /// simdjson needs padding, and no byte-order mark or comments. Mostly the source's own text will do.
  const std::string& prepare(const Source& source) {
    require_text(source);
    const std::size_t room = source.text.size() + simdjson::SIMDJSON_PADDING;
    if (source.text.capacity() >= room && !may_need_blanking(source.text)) return source.text;
    copy_.reserve(room);
    copy_ = source.text;
    blank_comments(copy_);
    return copy_;
  }

  void expect(simdjson::error_code error) const {
    if (error != simdjson::SUCCESS) refuse_syntax(file_.source, error, text_.size());
  }

  std::string copy_;
  const std::string& text_;
  JsonValue::File file_;
  simdjson::ondemand::parser parser_;
  simdjson::ondemand::document document_;
};

void check_format(JsonValue& value, std::string_view kind) {
  const std::string_view format = value.text();
  const std::string family = fmt::format("sengoku-{}/", kind);
  if (format == family + "1") return;
  int version = 0;
  if (format.starts_with(family))
    std::from_chars(format.data() + family.size(), format.data() + format.size(), version);
  if (version > 1) {
    throw NewerFormat(
        value.source(), value.position(),
        fmt::format("the format {} is a later version than this program knows", in_quotes(format)),
        fmt::format("upgrade sengoku; this one reads {}1", family));
  }
  value.fail(fmt::format("the format is {}, where \"{}1\" is expected", in_quotes(format), family),
             "check that this is the right kind of file");
}

void read_members(JsonValue root, std::string_view kind, Names keys, std::size_t required,
                  const std::function<void(std::string_view, JsonValue&)>& each) {
  std::vector<std::string_view> all(keys.begin(), keys.end());
  all.insert(all.end(), shared_keys.begin(), shared_keys.end());
  root.members(all, required, [&](std::string_view key, JsonValue value) {
    if (std::find(keys.begin(), keys.end(), key) != keys.end()) {
      each(key, value);
    } else if (key == "format") {
      check_format(value, kind);
    } else if (key == "meta") {
      value.skip();
    } else {
      value.text();
    }
  });
}

}  // namespace

void read_json(const Source& source, std::string_view kind, Names keys, std::size_t required,
               const std::function<void(std::string_view, JsonValue&)>& each) {
  Document document(source);
  try {
    read_members(document.root(), kind, keys, required, each);
  } catch (const Error&) {
    // A wrong format explains any other complaint, wherever in the file it stands.
    document.restart();
    if (std::optional<JsonValue> format = document.find("format")) check_format(*format, kind);
    throw;
  }
  document.expect_end();
}

void read_json_member(const Source& source, std::string_view kind, std::string_view key,
                      const std::function<void(JsonValue&)>& read) {
  Document document(source);
  if (std::optional<JsonValue> format = document.find("format")) check_format(*format, kind);
  document.restart();
  if (std::optional<JsonValue> value = document.find(key)) read(*value);
}

std::size_t count_brackets(const Source& source, char bracket, std::size_t most, std::string_view things) {
  constexpr std::size_t others = 10'000;
  constexpr std::size_t usual_bytes_each = 24;
  if (source.text.size() < 4 * most) return source.text.size() / usual_bytes_each;
  const auto count = static_cast<std::size_t>(std::count(source.text.begin(), source.text.end(), bracket));
  if (count <= most + others) return count;
  throw Error(source.name, fmt::format("the file has more than the limit of {} {}", most, things),
              "split it, or check what wrote it");
}

std::string JsonValue::word() {
  const std::string_view value = text();
  if (value.empty()) fail(fmt::format("{} is empty", name_), "fill it in, or leave the key out");
  if (value.find('\0') != std::string_view::npos) fail(fmt::format("{} holds a NUL character", name_));
  return std::string(value);
}

void JsonValue::skip(int depth) {
  if (depth > limits::nesting) fail(fmt::format("brackets are nested past the limit of {}", limits::nesting));
  if (is(Type::object)) {
    std::set<std::string_view> seen;
    any_members([&](std::string_view key, Position where, JsonValue value) {
      if (!seen.insert(key).second) refuse_key(key, where, std::array{key});
      value.skip(depth + 1);
    });
  } else if (is(Type::array)) {
    elements(name_, limits::file_bytes, [depth](JsonValue element) { element.skip(depth + 1); });
  } else if (is(Type::string)) {
    text();
  } else if (is(Type::boolean)) {
    flag();
  } else if (!is_null()) {
    number();
  }
}

double JsonValue::long_number(double otherwise) { return parse_decimal(token()).value_or(otherwise); }

std::string_view JsonValue::token() {
  const std::string_view raw = value_.raw_json_token();
  return raw.substr(0, raw.find_last_not_of(" \t\r\n") + 1);
}

void JsonValue::refuse(std::string_view value, Names names) {
  fail(fmt::format("{} cannot be {}", name_, in_quotes(value)), suggest(value, names));
}

void JsonValue::fail(std::string message, std::string help) {
  throw Error(source(), position(), std::move(message), std::move(help));
}

void JsonValue::refuse(simdjson::error_code error, const char* expected) {
  if (error != simdjson::INCORRECT_TYPE) refuse_syntax(source(), error, position());
  const std::string_view found = token().substr(0, 40);
  const std::string_view shown = found == "[" ? "a list" : found == "{" ? "an object" : found;
  if (found.find_first_of("]},:") == 0) explain_syntax(source(), position());
  fail(fmt::format("{} must be {}, not {}", name_, expected, shown));
}

void JsonValue::refuse(Range range, const char* kind) {
  fail(fmt::format("{} cannot be {}", name_, token().substr(0, 40)),
       fmt::format("use {} from {} to {}", kind, number_text(range.min), number_text(range.max)));
}

void JsonValue::refuse_length(std::size_t most) {
  fail(fmt::format("{} has more than the limit of {}", name_, counted(most, "entry", "entries")));
}

void JsonValue::refuse_key(std::string_view key, Position where, Names keys) {
  if (std::find(keys.begin(), keys.end(), key) != keys.end()) {
    throw Error(source(), where, fmt::format("the key {} is repeated", in_quotes(key)), "keep one of them");
  }
  throw Error(source(), where, fmt::format("unknown key {} in {}", in_quotes(key), name_),
              suggest(key, keys));
}

void JsonValue::refuse_absence(std::string_view key) {
  fail(fmt::format("{} has no {}", name_, in_quotes(key)), fmt::format("add the key {}", in_quotes(key)));
}

}  // namespace sengoku
