#include "sengoku/formats/editor.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "sengoku/core/limits.hpp"
#include "sengoku/formats/editors/osu.hpp"
#include "sengoku/formats/editors/slice.hpp"
#include "sengoku/formats/editors/stepmania.hpp"

namespace sengoku {
namespace {

using editors::same_word;

bool has_ending(std::string_view name, std::string_view ending) {
  return name.size() >= ending.size() && same_word(name.substr(name.size() - ending.size()), ending);
}

void check_text(const Source& source) {
  if (source.text.size() > limits::file_bytes)
    throw Error(source.name, fmt::format("the file is larger than {} bytes", limits::file_bytes));
  const std::string_view start = std::string_view(source.text).substr(0, 2);
  if (start == "\xFF\xFE" || start == "\xFE\xFF" || start.find('\0') != std::string_view::npos)
    throw Error(source.name, "the file is UTF-16, or is not text", "save it as UTF-8");
}

void check_limits(const Chart& chart, const Source& source) {
  const Grid grid{.bpm = chart.bpm.value_or(0), .offset = chart.offset.value_or(0)};
  if (grid.bpm < limits::slowest_bpm || grid.bpm > limits::fastest_bpm) {
    throw Error(source, chart.positions.bpm,
                fmt::format("a tempo of {} BPM is outside the limits of {} to {}", grid.bpm,
                            limits::slowest_bpm, limits::fastest_bpm));
  }
  const auto check = [&](std::string_view what, Beats beat, Position position) {
    if (std::abs(grid.beat_to_time(beat)) <= limits::play && std::abs(beat) <= limits::beat) return;
    throw Error(source, position,
                fmt::format("{} is more than {} hours from the track's start", what, limits::play / 3600));
  };
  check("beat 0", 0, chart.positions.offset);
  for (const Note& note : chart.notes) {
    check("this note", note.beat, note.position);
    if (note.length > 0) check("this hold's end", note.beat + note.length, note.position);
  }
}

/// In one pass over the text, however many findings there are.
void locate_findings(std::vector<Difficulty>& difficulties, const Source& source) {
  std::vector<Finding*> findings;
  for (Difficulty& difficulty : difficulties) {
    if (difficulty.refusal) findings.push_back(&*difficulty.refusal);
    for (Finding& remark : difficulty.remarks) findings.push_back(&remark);
  }
  std::ranges::sort(findings, {}, &Finding::position);
  Locator locator(source);
  for (Finding* finding : findings) finding->place = locator.at(finding->position);
}

std::string listed(const std::vector<Difficulty>& difficulties) {
  std::string list;
  for (const Difficulty& difficulty : difficulties) {
    list += fmt::format(
        "{}{} {} ({})", list.empty() ? "" : ", ", difficulty.number, difficulty.name,
        difficulty.refusal ? "cannot be imported" : editors::counted(difficulty.chart.notes.size(), "note"));
  }
  return list;
}

}  // namespace

bool is_editor_file(std::string_view name) {
  return has_ending(name, ".sm") || has_ending(name, ".ssc") || has_ending(name, ".osu");
}

std::vector<Difficulty> parse_editor_file(const Source& source) {
  if (!is_editor_file(source.name)) throw Error(source.name, "this is not a .sm, .ssc or .osu file");
  check_text(source);
  std::vector<Difficulty> difficulties;
  if (has_ending(source.name, ".osu")) {
    difficulties.push_back(editors::read_osu(source));
  } else {
    difficulties = editors::read_stepmania(source);
  }

  int number = 0;
  for (Difficulty& difficulty : difficulties) {
    difficulty.number = ++number;
    if (difficulty.refusal) {
      difficulty.chart.notes.clear();
      difficulty.remarks.clear();
    } else {
      check_limits(difficulty.chart, source);
      sort_into_chart_order(difficulty.chart.notes);
    }
  }
  locate_findings(difficulties, source);
  return difficulties;
}

const Difficulty& choose_difficulty(const std::vector<Difficulty>& difficulties, const std::string& file,
                                    std::string_view name_or_number) {
  std::vector<const Difficulty*> matches;
  for (const Difficulty& difficulty : difficulties) {
    if (std::to_string(difficulty.number) == name_or_number) return difficulty;
    if (name_or_number.empty() || same_word(difficulty.name, name_or_number)) matches.push_back(&difficulty);
  }
  if (matches.size() == 1) return *matches.front();

  const std::string problem =
      name_or_number.empty() ? fmt::format("the file has {} difficulties", matches.size())
      : matches.empty()      ? fmt::format("no difficulty is called \"{}\"", name_or_number)
                        : fmt::format("{} difficulties are called \"{}\"", matches.size(), name_or_number);
  throw Error(file, problem, "choose one by its name or number with --difficulty: " + listed(difficulties));
}

}  // namespace sengoku
