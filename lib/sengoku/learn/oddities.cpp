#include "sengoku/learn/oddities.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/plays/heard.hpp"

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

/// Whether song time stood still through the play's first pause; nothing if it has none.
std::optional<bool> pause_stops_time(const Trial& play) {
  const std::vector<Input> heard = heard_inputs(play.game.log.inputs, play.game.log.frames);
  const auto pause = std::ranges::find(heard, Action::pause, &Input::action);
  const auto resume = std::ranges::find(heard, Action::resume, &Input::action);
  return resume == heard.end() ? std::nullopt : std::optional(resume->time - pause->time < 0.15);
}

/// Whether a calibrated play's first hit is judged anywhere but at its press; nothing if it cannot say.
std::optional<bool> calibration_moves_hits(const Trial& play) {
  if (play.log.calibration == 0.0 || play.judged() == 0 || play.title.find("walk") != std::string::npos)
    return std::nullopt;
  const double* offset = play.game.record().judgements->front().offset();
  return offset == nullptr ? std::nullopt : std::optional(std::abs(from_ms(*offset)) > 0.019);
}

}  // namespace

std::vector<std::string> inputs_ignored(std::span<const Trial> plays) {
  const auto never_does = [&](auto ask) {
    const auto answers = [&](bool answer) {
      return std::ranges::any_of(plays, [&](const Trial& play) { return ask(play) == answer; });
    };
    return answers(false) && !answers(true);
  };
  std::vector<std::string> found;
  if (never_does(pause_stops_time))
    found.emplace_back(
        "a pause does not stop the song, so nothing tests pausing; check what the driver does with pause and "
        "resume");
  if (never_does(calibration_moves_hits))
    found.emplace_back(
        "the calibration changes nothing, so nothing tests it; check what the driver does with "
        "duel.calibrationSeconds");
  return found;
}

std::vector<std::string> oddities(const Lesson& lesson) {
  std::vector<std::string> found = lesson.deaf_to;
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
