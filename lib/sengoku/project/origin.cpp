#include "sengoku/project/origin.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/names.hpp"
#include "sengoku/formats/provenance.hpp"
#include "sengoku/formats/tie.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

/// As when the same change was made by hand in both files.
bool plays_the_same(const Chart& chart, Chart fresh) {
  if (!chart.stage.empty()) {
    const Stage stage{.grid = {.offset = chart.offset.value_or(0)}};
    if (failure_of("", [&] { tie_to_stage(fresh, stage, ""); })) return false;
  }
  const auto same = [](const Note& a, const Note& b) {
    return a.beat == b.beat && a.lane == b.lane && a.length == b.length;
  };
  return chart.bpm == fresh.bpm && chart.offset == fresh.offset &&
         std::equal(chart.notes.begin(), chart.notes.end(), fresh.notes.begin(), fresh.notes.end(), same);
}

}  // namespace

std::string source_of(const Chart& chart, const std::string& chart_file) {
  return chart.source ? beside(chart_file, chart.source->file) : "";
}

const Difficulty& recorded_difficulty(const std::vector<Difficulty>& all, const std::string& editor_file,
                                      const ChartSource& source) {
  // An .osu file is one difficulty, whatever it is now called.
  const Difficulty& chosen =
      choose_difficulty(all, editor_file, has_ending(editor_file, ".osu") ? "" : source.difficulty);
  if (chosen.refusal) throw Error(*chosen.refusal);
  return chosen;
}

std::optional<Staleness> staleness(Disk& disk, const Chart& chart, const Source& file) {
  if (!chart.source) return std::nullopt;
  const std::string path = source_of(chart, file.name);
  Staleness stale{.finding = {.position = chart.source->position}};
  if (!name_exists(path)) {
    stale.unknown = true;
    stale.finding.message = fmt::format("its source, {}, is not there, so the two were not compared", path);
    stale.finding.help = R"(mend the path in "source", or delete "source" if the chart now stands alone)";
    return stale;
  }
  Chart fresh;
  const std::optional<Finding> failure = failure_of(path, [&] {
    fresh = recorded_difficulty(parse_editor_file(disk.read(path)), path, *chart.source).chart;
  });
  if (!failure && chart_hash(fresh) == chart.source->read) return std::nullopt;
  stale.edited = !is_unedited_import(chart, file);
  if (failure) {
    stale.finding.message =
        fmt::format("its source, {}, can no longer be imported: {}", path, failure->message);
    stale.finding.help = R"(mend that file, or delete "source" if the chart now stands alone)";
    return stale;
  }
  if (stale.edited && plays_the_same(chart, std::move(fresh))) return std::nullopt;
  stale.finding.message = fmt::format("{} has changed since this chart was imported from it", path);
  stale.finding.help =
      stale.edited ? fmt::format(
                         "the chart was edited too: make the notes agree by hand, or discard its edits with "
                         "`sengoku import {} --force`",
                         file.name)
                   : fmt::format("run `sengoku import {}`", file.name);
  return stale;
}

}  // namespace sengoku
