#include "sengoku/learn/oddities.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sengoku {
namespace {

void add_undocumented(std::span<const Assignment> measured, const std::string& where,
                      std::vector<std::string>& into) {
  const std::vector<Assignment> defaults = list_settings({});
  for (const Assignment& each : measured) {
    const Assignment* documented = find_assignment(defaults, *each.setting, each.index);
    if (each.setting->origin != Origin::documented ||
        (documented != nullptr && documented->value == each.value))
      continue;
    into.push_back(fmt::format("{} is {}{}, where the game's notes say {}", each.key(), each.value_text(),
                               where, documented != nullptr ? documented->value_text() : "there is none"));
  }
}

}  // namespace

std::vector<std::string> oddities(const Lesson& lesson) {
  std::vector<std::string> found;
  add_undocumented(lesson.measured, "", found);
  for (const Stage& stage : lesson.stages)
    add_undocumented(stage.measured, " on " + in_quotes(stage.id), found);

  const Rules rules = assigned({}, lesson.measured).rules;
  const bool knows_misses = find_assignment(lesson.measured, setting("rules.missAfter")) != nullptr;
  const Seconds widest = rules.widest().seconds;
  if (knows_misses && rules.pick == Pick::front &&
      exceeds(rules.miss_after, std::max(widest, rules.burn_late))) {
    found.push_back(
        fmt::format("a note that is {:g} to {:g} ms late can no longer be hit, and still eats its lane's "
                    "next press, even one that is right for the note behind it",
                    to_ms(widest), to_ms(rules.miss_after)));
  }
  if (knows_misses && exceeds(widest, rules.miss_after)) {
    found.push_back(
        fmt::format("a note is missed after {:g} ms, which cuts short the late side of {}'s {:g} ms",
                    to_ms(rules.miss_after), rules.widest().name, to_ms(widest)));
  }
  if (rules.press_in_hold == PressInHold::judged)
    found.emplace_back(
        "a press during a hold can take the lane's next note; if that is a hold too, the first never ends");
  if (rules.paused_hold == PausedHold::kept)
    found.emplace_back(
        "a key that is let go during a pause goes unnoticed, so its hold carries on with the key up");
  if (rules.uncalibrated != Uncalibrated::nothing) {
    found.push_back(fmt::format(
        "the calibration moves presses, but not {}",
        rules.uncalibrated == Uncalibrated::holds ? "releases or holds' ends" : "misses or holds' ends"));
  }
  return found;
}

std::vector<std::string> contradictions(const Lesson& lesson, const Game& game) {
  std::vector<std::string> found;
  const auto check = [&](std::span<const Assignment> given, const Stage& stage, const std::string& where) {
    for (const Assignment& each : given) {
      const Assignment* measured = find_assignment(stage.measured, *each.setting, each.index);
      if (measured == nullptr && (!where.empty() || stage.id.empty()))
        measured = find_assignment(lesson.measured, *each.setting, each.index);
      if (measured == nullptr || measured->value == each.value) continue;
      found.push_back(fmt::format("{}{} is set to {}, but the game has {}{}", each.key(), where,
                                  each.value_text(), measured->value_text(),
                                  where.empty() && !stage.id.empty() ? " on " + in_quotes(stage.id) : ""));
    }
  };
  check(game.given, {}, "");
  for (const Stage& stage : lesson.stages) {
    check(game.given, stage, "");
    if (const Stage* written = find_stage(game.stages, stage.id))
      check(written->given, stage, " of " + in_quotes(stage.id));
  }
  return found;
}

}  // namespace sengoku
