#include "sengoku/report/mend_text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/report/findings.hpp"

namespace sengoku {
namespace {

std::string change_text(const Mend& mend, bool made) {
  if (!mend.now) return made ? "removed" : "remove it";
  const Note& now = *mend.now;
  const std::string_view move = made ? "moved" : "move it";
  std::vector<std::string> steps;
  if (now.beat != mend.was.beat) steps.push_back(fmt::format("{} to beat {}", move, beat_text(now.beat)));
  if (now.lane != mend.was.lane) steps.push_back(fmt::format("{} to lane {}", move, now.lane));
  if (now.length != mend.was.length) {
    steps.push_back(now.length > 0 ? fmt::format("{} to a length of {}", made ? "shortened" : "shorten it",
                                                 beat_text(now.length))
                                   : fmt::format("{} a tap", made ? "made" : "make it"));
  }
  return listed(steps);
}

/// Tabs and line ends stay, so that `patch` can read it. Other control characters control nothing.
std::string diff_text(std::string_view diff) {
  std::string text;
  while (!diff.empty()) {
    const std::size_t end = diff.find_first_of("\t\r\n");
    const bool stray_return = diff[end] == '\r' && diff[end + 1] != '\n';
    text += stray_return ? printable(diff.substr(0, end + 1)) : printable(diff.substr(0, end)) + diff[end];
    diff.remove_prefix(end + 1);
  }
  return text;
}

}  // namespace

std::string mends_text(const ChartReport& report, Style style) {
  const Song& song = *report.song;
  const std::string stage =
      report.kind == ChartKind::game ? fmt::format("stage {}: ", in_quotes(song.stage.id)) : "";
  std::string text;
  for (const Mend& mend : report.fix->mends) {
    const std::string what =
        fmt::format("{}the {} at {} in lane {}: {}", stage, mend.was.length > 0 ? "hold" : "tap",
                    song.beat_label(mend.was.beat), mend.was.lane, change_text(mend, report.fix->made));
    text += fmt::format("{} {} {}\n", style(Tone::strong, place_text(mend.place) + ":"), printable(what),
                        style(Tone::faint, fmt::format("[{}]", mend.check)));
  }
  return text + diff_text(report.fix->diff);
}

std::string fix_summary(const ChartReport& report) {
  if (!report.fix || report.fix->mends.empty()) return {};
  const Fix& fix = *report.fix;
  const auto removed =
      static_cast<std::size_t>(std::ranges::count_if(fix.mends, [](const Mend& each) { return !each.now; }));
  const std::size_t notes = report.song->notes.size() + (fix.made ? removed : 0);
  const std::string changes = counted(fix.mends.size(), "change");
  const std::string kept =
      removed == 0 ? "every note" : fmt::format("{} of {}", notes - removed, counted(notes, "note"));
  if (fix.made) return fmt::format("fixed with {}, keeping {}", changes, kept);
  return fix.diff.empty() ? fmt::format("{} to make by hand, keeping {}", changes, kept)
                          : fmt::format("--fix would make {}, keeping {}", changes, kept);
}

}  // namespace sengoku
