#include "sengoku/formats/editor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/limits.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/formats/chart.hpp"
#include "sengoku/formats/editors/osu.hpp"
#include "sengoku/formats/editors/stepmania.hpp"
#include "sengoku/formats/text.hpp"

namespace sengoku {
namespace {

void check_limits(const Chart& chart, const Source& source) {
  const Grid grid{.bpm = chart.bpm.value_or(0), .offset = chart.offset.value_or(0)};
  if (grid.bpm < limits::slowest_bpm || grid.bpm > limits::fastest_bpm) {
    throw Error(source, chart.positions.bpm,
                fmt::format("a tempo of {} BPM is outside the limits of {} to {}", grid.bpm,
                            limits::slowest_bpm, limits::fastest_bpm));
  }
  if (!(std::abs(grid.offset) <= limits::play))
    throw past_the_limit(source, chart.positions.offset, "beat 0");
  require_playable(chart, grid, source);
}

void locate_findings(std::vector<Difficulty>& difficulties, const Source& source) {
  Locator locator(source);
  for (Difficulty& difficulty : difficulties) {
    if (difficulty.refusal) difficulty.refusal->place = locator.at(difficulty.refusal->position);
    for (Finding& remark : difficulty.remarks) remark.place = locator.at(remark.position);
  }
}

std::string menu(const std::vector<Difficulty>& difficulties) {
  std::string list;
  for (const Difficulty& difficulty : difficulties) {
    if (difficulty.number > 50) return list + fmt::format(" and so on, up to {}", difficulties.size());
    list += fmt::format(
        "{}{} {} ({})", list.empty() ? "" : ", ", difficulty.number, difficulty.name,
        difficulty.refusal ? "cannot be imported" : counted(difficulty.chart.notes.size(), "note"));
  }
  return list;
}

}  // namespace

bool is_editor_file(std::string_view name) {
  return has_ending(name, ".sm") || has_ending(name, ".ssc") || has_ending(name, ".osu");
}

void require_editor_file(const std::string& name) {
  if (!is_editor_file(name)) throw Error(name, "this is not a .sm, .ssc or .osu file");
}

std::vector<Difficulty> parse_editor_file(const Source& source) {
  require_editor_file(source.name);
  require_text(source);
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
  throw Error(file, problem, "choose one by its name or number with --difficulty: " + menu(difficulties));
}

}  // namespace sengoku
