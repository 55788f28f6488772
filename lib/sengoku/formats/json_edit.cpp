#include "sengoku/formats/json_edit.hpp"

#include <algorithm>
#include <vector>

#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

constexpr std::string_view spaces = " \t\r\n";

/// Offsets into the text.
struct Member {
  std::size_t start = 0;
  std::size_t value = 0;
  std::size_t end = 0;
};

class MemberEditor {
public:
  explicit MemberEditor(std::string text) : text_(std::move(text)), code_(text_) {
    blank_comments(code_);
    enter(code_.find('{'));
  }

  /// Goes down the path, and returns what is left of it: nothing if its member is there.
  std::span<const std::string_view> follow(std::span<const std::string_view> path) {
    for (; !path.empty(); path = path.subspan(1)) {
      const std::string key = json_string(path.front());
      found_ =
          std::ranges::find_if(
              members_, [&](Member member) { return code_.compare(member.start, key.size(), key) == 0; }) -
          members_.begin();
      if (found_ == members_.size()) break;
      if (path.size() > 1) enter(members_[found_].value);
    }
    return path;
  }

  std::string replace(std::string_view json) {
    const Member member = members_[found_];
    const std::string comments = comments_in(member.value, member.end);
    return text_.replace(member.value, member.end - member.value, in_its_lines(json))
        .insert(member.start, comments);
  }

  std::string add(std::span<const std::string_view> path, std::string json) {
    for (; path.size() > 1; path = path.first(path.size() - 1))
      json.insert(0, "{" + json_string(path.back()) + ": ") += "}";
    // After any comment on the last member, with the comma before it.
    const std::size_t place = text_.find_last_not_of(spaces, close_ - 1) + 1;
    const bool closes_on_its_own_line = text_.find('\n', place) < close_;
    text_.insert(place, in_its_lines("\n  " + json_string(path.front()) + ": " + json +
                                     (closes_on_its_own_line ? "" : "\n")));
    return members_.empty() ? text_ : text_.insert(members_.back().end, ",");
  }

  std::string remove() {
    const Member member = members_[found_];
    const bool last = found_ + 1 == members_.size();
    const std::string comments = comments_in(member.start, member.end);
    if (!last) text_.erase(code_.find(',', member.end), 1);
    text_.replace(member.start, member.end - member.start, comments);
    return last && found_ > 0 ? text_.erase(code_.find(',', members_[found_ - 1].end), 1) : text_;
  }

private:
  void enter(std::size_t open) {
    members_.clear();
    for (close_ = next(open + 1); code_[close_] != '}';) {
      const std::size_t value = next(code_.find(':', end_of_value(close_)) + 1);
      const Member member = members_.emplace_back(Member{close_, value, end_of_value(value)});
      close_ = next(member.end);
      if (code_[close_] == ',') close_ = next(close_ + 1);
    }
  }

  std::size_t next(std::size_t from) const { return code_.find_first_not_of(spaces, from); }

  std::size_t end_of_value(std::size_t at) const {
    if (std::string_view("{[\"").find(code_[at]) == std::string_view::npos)
      return code_.find_first_of(",} \t\r\n", at);
    for (int depth = 0;; ++at) {
      if (code_[at] == '"') {
        for (++at; code_[at] != '"';) at += code_[at] == '\\' ? 2 : 1;
      }
      depth += code_[at] == '{' || code_[at] == '[' ? 1 : code_[at] == '}' || code_[at] == ']' ? -1 : 0;
      if (depth == 0) return at + 1;
    }
  }

  /// A comment starts wherever blanking changed a slash.
  std::string comments_in(std::size_t from, std::size_t until) const {
    std::string comments;
    for (std::size_t at = from; at < until; ++at) {
      if (text_[at] != '/' || code_[at] == '/') continue;
      const std::size_t end =
          text_[at + 1] == '/' ? text_.find_first_of("\r\n", at) : text_.find("*/", at + 2) + 2;
      comments += text_.substr(at, end - at) + in_its_lines("\n  ");
      at = end - 1;
    }
    return comments;
  }

  /// With the file's own line endings.
  std::string in_its_lines(std::string_view text) const {
    const bool windows = text_.find("\r\n") != std::string::npos;
    std::string lines;
    for (const char byte : text) lines.append(windows && byte == '\n' ? "\r" : "") += byte;
    return lines;
  }

  std::string text_;
  std::string code_;  ///< The same, with its comments blanked.
  std::vector<Member> members_;
  std::size_t found_ = 0;
  std::size_t close_ = 0;
};

}  // namespace

std::string with_member(std::string text, std::span<const std::string_view> path, std::string_view json) {
  MemberEditor editor(std::move(text));
  const std::span<const std::string_view> missing = editor.follow(path);
  return missing.empty() ? editor.replace(json) : editor.add(missing, std::string(json));
}

std::string without_member(std::string text, std::span<const std::string_view> path) {
  MemberEditor editor(text);
  return editor.follow(path).empty() ? editor.remove() : std::move(text);
}

}  // namespace sengoku
