// The game file itself.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {
namespace {

constexpr std::string_view check_the_game =
    "check these values against the game's Lua, and change the game if they match it";

/// At the first of `keys` that the file sets. The defaults agree, so it sets one.
Finding about(const Context& in, std::initializer_list<std::string_view> keys, std::string message) {
  Finding finding{
      .message = std::move(message), .help = std::string(check_the_game), .note = in.rests_on(keys)};
  for (const std::string_view key : keys) {
    const Assignment* given = find_assignment(in.game.given, setting(key));
    if (given != nullptr && finding.position == 0) finding.position = given->position;
  }
  return finding;
}

}  // namespace

void stage_disagrees(const Context& in, Findings& out) {
  for (const Finding& finding : in.game.disagreements) out.add(finding);
}

void lost_windows(const Context& in, Findings& out) {
  const Assignment* listed_at = find_assignment(in.game.given, setting("rules.windows[].name"));
  const std::vector<Window>& windows = in.settings.rules.windows;
  const Rules usual;
  std::vector<std::string> lost;
  for (const Window& window : usual.windows) {
    if (std::ranges::count(windows, window.name, &Window::name) == 0) lost.push_back(window.name);
  }
  // A game with a window of another name has a list of its own.
  if (listed_at == nullptr || lost.empty() || lost.size() + windows.size() != usual.windows.size()) return;
  out.add({.message =
               fmt::format("\"windows\" replaces the whole list, so the game has no {}", listed(lost, "or")),
           .help = "list every window that the game has; if it has only these, turn this rule off",
           .position = listed_at->position});
}

void outside_corridor(const Context& in, Findings& out) {
  const HighwaySettings& highway = in.settings.highway;
  const Corridor& corridor = highway.corridor;
  // `learn` measures the time and cannot see the speed, and our guess at that suits only our guess at the
  // time.
  const bool half_known = in.game.source_of(setting("highway.approachSeconds")) == Origin::measured &&
                          in.game.source_of(setting("highway.noteSpeed")) == Origin::assumed;
  if (const double start = highway.approach * highway.note_speed;
      !half_known && exceeds(start, corridor.z[1])) {
    out.add(about(in, {"highway.approachSeconds", "highway.noteSpeed", "highway.corridor.z[]"},
                  fmt::format("a note's approach starts at z = {:g}, beyond the corridor's end at {:g}",
                              start, corridor.z[1])));
  }
  if (highway.lane_x.front() < corridor.x[0] || highway.lane_x.back() > corridor.x[1]) {
    out.add(about(in, {"highway.laneX[]", "highway.corridor.x[]"},
                  fmt::format("the lanes, at x = {:g} to {:g}, reach outside the corridor's {:g} to {:g}",
                              highway.lane_x.front(), highway.lane_x.back(), corridor.x[0], corridor.x[1])));
  }
}

void miss_cuts_window(const Context& in, Findings& out) {
  const Rules& rules = in.settings.rules;
  if (at_least(rules.miss_after, rules.widest().seconds)) return;
  out.add(about(in, {"rules.missAfter", "rules.windows[].seconds"},
                fmt::format("missAfter is {:g} ms, which cuts short the late side of {}'s {:g} ms",
                            to_ms(rules.miss_after), rules.widest().name, to_ms(rules.widest().seconds))));
}

void partial_bar(const Context& in, Findings& out) {
  for (const Section& section : in.stage.sections) {
    const Beats length = section.end - section.start;
    if (std::abs(std::remainder(length, beats_per_bar)) < 1e-6) continue;
    out.add({.message = fmt::format("the section {} of stage {} is {:g} beats, which is not whole bars of 4",
                                    in_quotes(section.name), in_quotes(in.stage.id), length),
             .help = "count the section in the track; a length here is in beats, not bars",
             .position = section.position});
  }
}

}  // namespace sengoku::checks
