// The chart as a whole.
#include <fmt/core.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {

void no_notes(const Context& in, Findings& out) {
  if (!in.notes.empty()) return;
  out.add({.message = "the chart has no notes",
           .help = "add some, or bring them in with `sengoku import`",
           .position = in.chart.positions.notes});
}

void unused_lane(const Context& in, Findings& out) {
  PerLane<bool> used{};
  for (const TimedNote& note : in.notes) used[note.lane - 1] = true;
  std::vector<std::string> unused;
  for (const Lane lane : lanes) {
    if (!used[lane - 1]) unused.push_back(std::to_string(lane));
  }
  if (unused.empty() || in.notes.empty()) return;
  out.add({.message = fmt::format("no note is in lane {}", listed(unused, "or")),
           .help = "spread the notes over lanes 1 to 4",
           .position = in.chart.positions.notes});
}

void empty_section(const Context& in, Findings& out) {
  if (in.notes.empty()) return;
  auto next = in.chart.notes.begin();
  Beats held_until = -never;
  for (const Section& section : in.stage.sections) {
    bool played = exceeds(held_until, section.start);
    for (; next != in.chart.notes.end() && exceeds(section.end, next->beat); ++next) {
      held_until = std::max(held_until, next->beat + next->length);
      played |= at_least(next->beat, section.start) || exceeds(held_until, section.start);
    }
    if (played) continue;
    out.add([&] {
      return Finding{
          .message = fmt::format("the section {}, beats {} to {}, has no notes", in_quotes(section.name),
                                 beat_text(section.start), beat_text(section.end)),
          .help = R"(add some; or if it is a rest, add "allow": ["empty-section"] to the chart)",
          .beat = section.start,
          .position = next == in.chart.notes.end() ? in.chart.notes.back().position : next->position};
    });
  }
}

void short_lead_in(const Context& in, Findings& out) {
  const Seconds approach = in.settings.highway.approach;
  if (in.notes.empty() || exceeds(0, in.notes.front().time) || at_least(in.notes.front().time, approach))
    return;
  Finding finding = in.at(
      0,
      fmt::format(
          "the first note comes {:.2f} s into the track, too soon to be seen for its whole {} s approach",
          std::abs(in.notes.front().time), approach),
      fmt::format("start at beat {} or later",
                  beat_text(std::ceil(in.stage.grid.time_to_beat(approach)) + 0.0)));
  finding.note = in.rests_on({"highway.approachSeconds"});
  out.add(finding);
}

void import_loss(const Context& in, Findings& out) {
  for (const Finding& remark : in.remarks) out.add(remark);
}

}  // namespace sengoku::checks
