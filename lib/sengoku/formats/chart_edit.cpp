#include "sengoku/formats/chart_edit.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/limits.hpp"
#include "sengoku/formats/json_reader.hpp"
#include "sengoku/formats/json_text.hpp"

namespace sengoku {
namespace {

constexpr std::string_view blanks = " \t";
constexpr std::string_view white_space = " \t\r\n";
constexpr std::size_t lines_of_context = 3;

class Editor {
public:
  explicit Editor(const Source& source) : text_(source.text), bare_(source.text) { blank_comments(bare_); }

  void keep(std::size_t note) {
    last_kept_ = note;
    comma_is_spare_ = false;
  }

  void change(JsonValue& entry, const Note& was, const Note& now) {
    entry.any_members([&](std::string_view key, Position where, JsonValue value) {
      const std::size_t from = value.position();
      const std::size_t to =
          bare_[from] == '"' ? bare_.find('"', from + 1) + 1 : bare_.find_first_of(",} \t\r\n", from);
      if (key == "beat" && now.beat != was.beat) splices_.push_back({from, to, json_beat(now.beat)});
      if (key == "lane" && now.lane != was.lane) splices_.push_back({from, to, std::to_string(now.lane)});
      if (key != "length" || now.length == was.length) return;
      if (now.length > 0) {
        splices_.push_back({from, to, json_beat(now.length)});
      } else if (!cut_item(where, to)) {
        cut_comma(bare_.rfind(',', where));
      }
    });
  }

  void remove(std::size_t note) { comma_is_spare_ = !cut_item(note, end_of(note)); }

  std::vector<Splice> finish() {
    if (comma_is_spare_ && last_kept_) cut_last_comma(bare_.find(',', end_of(*last_kept_)));
    std::ranges::sort(splices_, {}, &Splice::from);
    std::vector<Splice> apart;
    for (Splice& splice : splices_) {
      if (apart.empty() || splice.from >= apart.back().to) {
        apart.push_back(std::move(splice));
      } else {  // Two cuts took the same spaces.
        apart.back().to = std::max(apart.back().to, splice.to);
      }
    }
    return apart;
  }

private:
  std::size_t end_of(std::size_t note) const { return bare_.find('}', note) + 1; }
  void cut_comma(std::size_t comma) { splices_.push_back({comma, comma + 1, ""}); }

  bool has_comments(std::size_t from, std::size_t to) const {
    return text_.compare(from, to - from, bare_, from, to - from) != 0;
  }

  /// With the removed note beside it, if there is one, so that no spaces are left between them.
  void cut_last_comma(std::size_t comma) {
    const std::size_t next = text_.find_first_not_of(blanks, comma + 1);
    if (text_[next] != '{' || has_comments(next, end_of(next))) return cut_comma(comma);
    cut_with_spaces(comma, end_of(next), false);
  }

  /// Cuts an item of a list or an object, and the comma after it. Returns whether it had one.
  bool cut_item(std::size_t from, std::size_t to) {
    const std::size_t next = bare_.find_first_not_of(white_space, to);
    const bool comma = bare_[next] == ',';
    if (comma && text_.find_first_not_of(blanks, to) == next) {
      to = next + 1;
    } else if (comma) {
      cut_comma(next);
    }
    has_comments(from, to) ? cut_around_comments(from, to) : cut_with_spaces(from, to, comma);
    return comma;
  }

  /// With its whole lines, if nothing else is on them.
  void cut_with_spaces(std::size_t from, std::size_t to, bool has_next) {
    const std::size_t before = text_.find_last_not_of(blanks, from - 1) + 1;
    const std::size_t after = text_.find_first_not_of(blanks, to);
    const bool starts_line = text_[before - 1] == '\n';
    const bool ends_line = text_[after] == '\n' || text_.substr(after, 2) == "\r\n";
    if (starts_line && ends_line) {
      splices_.push_back({before, text_.find('\n', after) + 1, ""});
    } else if (starts_line || (has_next && !ends_line)) {
      splices_.push_back({from, after, ""});
    } else {
      splices_.push_back({before, to, ""});
    }
  }

  void cut_around_comments(std::size_t from, std::size_t to) {
    while (from < to) {
      const std::size_t end = std::min(to, bare_.find_first_of(white_space, from));
      splices_.push_back({from, end, ""});
      from = bare_.find_first_not_of(white_space, end);
    }
  }

  std::string_view text_;
  std::string bare_;  ///< With spaces for its comments.
  std::vector<Splice> splices_;
  std::optional<std::size_t> last_kept_;
  bool comma_is_spare_ = false;  ///< The last note is gone, and the one before it has a comma.
};

/// The start of the line `lines` before the one that has `position`.
std::size_t line_start(std::string_view text, std::size_t position, std::size_t lines = 0) {
  for (++lines; position > 0; --position) {
    if (text[position - 1] == '\n' && --lines == 0) break;
  }
  return position;
}

/// The end of the line `lines` after the one that has `position`, with its line break.
std::size_t line_end(std::string_view text, std::size_t position, std::size_t lines = 0) {
  for (++lines; position < text.size() && lines > 0; ++position) lines -= text[position] == '\n' ? 1 : 0;
  return position;
}

/// Returns how many there were.
std::size_t add_lines(std::string& diff, char mark, std::string_view lines) {
  std::size_t count = 0;
  for (; !lines.empty(); ++count) {
    const std::string_view line = lines.substr(0, line_end(lines, 0));
    (diff += mark) += line;
    if (!line.ends_with('\n')) diff += "\n\\ No newline at end of file\n";
    lines.remove_prefix(line.size());
  }
  return count;
}

/// The same changes, as splices of whole lines. Those of neighbouring lines are one.
std::vector<Splice> by_lines(std::string_view text, std::span<const Splice> splices) {
  std::vector<Splice> runs;
  for (auto next = splices.begin(); next != splices.end();) {
    Splice run{.from = line_start(text, next->from)};
    std::size_t done = run.to = run.from;
    for (; next != splices.end() && (next->from < run.to || line_start(text, next->from) == run.to); ++next) {
      run.text.append(text, done, next->from - done) += next->text;
      done = next->to;
      if (done > run.to) run.to = line_end(text, done - 1);
    }
    run.text.append(text, done, run.to - done);
    runs.push_back(std::move(run));
  }
  return runs;
}

}  // namespace

std::vector<Splice> splices_for(const Source& source, std::span<const NoteEdit> edits) {
  Editor editor(source);
  read_json_member(source, "chart", "notes", [&](JsonValue& notes) {
    notes.elements("a note", limits::notes, [&](JsonValue entry) {
      const Position position = entry.position();
      if (edits.empty() || edits.front().was.position != position) return editor.keep(position);
      const NoteEdit& edit = edits.front();
      edits = edits.subspan(1);
      if (!edit.now) return editor.remove(position);
      editor.keep(position);
      editor.change(entry, edit.was, *edit.now);
    });
  });
  return editor.finish();
}

std::string spliced(std::string_view text, std::span<const Splice> splices) {
  std::string result;
  result.reserve(text.size());
  std::size_t done = 0;
  for (const Splice& splice : splices) {
    result.append(text, done, splice.from - done) += splice.text;
    done = splice.to;
  }
  return result.append(text, done);
}

std::string unified_diff(const Source& source, std::span<const Splice> splices) {
  const std::string_view text = source.text;
  const std::vector<Splice> runs = by_lines(text, splices);
  std::string diff = fmt::format("--- {0}\n+++ {0}\n", source.name);
  std::size_t done = 0;
  std::size_t old_line = 1;
  std::size_t new_line = 1;
  for (auto run = runs.begin(); run != runs.end();) {
    const std::size_t start = line_start(text, run->from, lines_of_context);
    const auto passed = static_cast<std::size_t>(std::ranges::count(text.substr(done, start - done), '\n'));
    std::string hunk;
    std::size_t same = 0;
    std::size_t removed = 0;
    std::size_t added = 0;
    std::size_t end = done = start;
    for (; run != runs.end() && line_start(text, run->from, lines_of_context) <= end; ++run) {
      same += add_lines(hunk, ' ', text.substr(done, run->from - done));
      removed += add_lines(hunk, '-', text.substr(run->from, run->to - run->from));
      added += add_lines(hunk, '+', run->text);
      done = run->to;
      end = line_end(text, done, lines_of_context - 1);
    }
    same += add_lines(hunk, ' ', text.substr(done, end - done));
    diff += fmt::format("@@ -{},{} +{},{} @@\n{}", old_line + passed, same + removed, new_line + passed,
                        same + added, hunk);
    done = end;
    old_line += passed + same + removed;
    new_line += passed + same + added;
  }
  return diff;
}

}  // namespace sengoku
