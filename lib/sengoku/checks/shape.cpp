// The chart as a whole.
#include <fmt/format.h>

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
    out.add({.message = fmt::format("the section {}, beats {} to {}, has no notes", in_quotes(section.name),
                                    beat_text(section.start), beat_text(section.end)),
             .help = "add some" + in.or_waive(out.check(), section.start, section.start),
             .beat = section.start,
             .position = in.position_at(section.end)});
  }
}

void short_lead_in(const Context& in, Findings& out) {
  if (in.notes.empty()) return;
  const Seconds approach = in.settings.highway.approach;
  const Seconds first = in.notes.front().time;
  if (exceeds(0, first) || at_least(first, approach) || (in.real != nullptr && out.skip_if_waived())) return;
  const Seconds count_in = in.real != nullptr ? in.real->count_in() : in.settings.clock.count_in();
  if (at_least(count_in + first, approach)) return;
  Finding finding =
      in.at(0,
            fmt::format(
                "the first note comes {:.2f} s into the {}, too soon to be seen for its whole {} s approach",
                std::abs(count_in + first), count_in > 0 ? "duel, with its count-in" : "track", approach),
            fmt::format("start at beat {} or later",
                        beat_text(std::ceil(in.stage.grid.time_to_beat(approach - count_in)) + 0.0)));
  finding.note = in.rests_on({"highway.approachSeconds"});
  out.add(finding);
}

void import_loss(const Context& in, Findings& out) {
  for (const Finding& remark : in.remarks) out.add(remark);
}

void stale_chart(const Context& in, Findings& out) {
  if (in.stale) out.add(*in.stale);
}

}  // namespace sengoku::checks
