// What a flawless player gets, on the game's own frames: from the game itself if there is a driver.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"
#include "sengoku/sim/score.hpp"

namespace sengoku::checks {
namespace {

std::string why_flawed(const Context& in, NoteId id) {
  const Rules& rules = in.settings.rules;
  const Judgement& judgement = in.autoplay().result.judgements[id];
  if (!judgement.hit())
    return "misses it: its press was taken by another note, or came on a frame that was out of reach";
  if (judgement.hold == HoldResult::dropped)
    return "drops it: the lane's next press lands before the hold may end";
  if (const Seconds pressed = in.autoplay().inputs[judgement.input].time; pressed != in.notes[id].time) {
    const auto meant = std::ranges::lower_bound(in.notes, pressed, {}, &TimedNote::time) - in.notes.begin();
    return fmt::format("gets {}: it took the press meant for beat {}", judgement.name(rules),
                       beat_text(in.chart.notes[meant].beat));
  }
  return fmt::format("gets {}: the frame that sees the press is {:.1f} ms off, and {} allows {:g} ms",
                     judgement.name(rules), to_ms(std::abs(judgement.offset)), rules.narrowest().name,
                     to_ms(rules.narrowest().seconds));
}

Finding flaw_at(const Context& in, NoteId id, std::string_view where, const std::string& what) {
  return in.at(
      id,
      fmt::format("a flawless player cannot score 100%{}: at {} in lane {}, autoplay {}", where, in.label(id),
                  in.notes[id].lane, what),
      "give the note more room in its lane; if it has room, the game's windows are too narrow for its "
      "frame");
}

void autoplay_the_model(const Context& in, Findings& out) {
  const Rules& rules = in.settings.rules;
  // A clash has its own finding, and spoils the presses after it in its lane.
  PerLane<bool> explained{};
  for (NoteId id = 0; id < in.notes.size(); ++id)
    explained[in.notes[id].lane - 1] |= in.neighbours[id].clashes();
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const Judgement& judgement = in.autoplay().result.judgements[id];
    const bool flawless = judgement.hit() && weight_of(judgement, rules) >= rules.narrowest().accuracy &&
                          judgement.hold != HoldResult::dropped;
    if (flawless || !judgement.judged() || explained[in.notes[id].lane - 1]) continue;
    out.add(in.chart.notes[id], [&] {
      Finding finding = flaw_at(in, id, "", why_flawed(in, id));
      finding.note = in.rests_on({"rules.pick", "rules.missAfter", "rules.holdGraceSeconds"});
      return finding;
    });
  }
}

/// False if the game says nothing of how its duels go.
bool ask_game_of_rival(const Context& in, Findings& out) {
  const Record& record = in.game_autoplay().whole;
  const auto* outcome = total_in<std::string>(record, "duel.outcome");
  const auto* health = total_in<double>(record, "duel.rivalHealth");
  if (outcome == nullptr && health == nullptr) return false;
  const bool standing = health != nullptr && *health > 0;
  if (outcome != nullptr && *outcome != "undecided" ? *outcome == "won" : !standing) return true;
  out.add({.message = fmt::format("in the game, a flawless play of {} does not win{}",
                                  counted(in.notes.size(), "note"),
                                  standing ? fmt::format(": it leaves the rival {:g} health", *health) : ""),
           .help = "add notes, or weaken this stage's rival",
           .position = in.chart.positions.notes});
  return true;
}

}  // namespace

void autoplay(const Context& in, Findings& out) {
  if (in.real == nullptr) return autoplay_the_model(in, out);
  if (out.skip_if_waived()) return;
  for (const GameAutoplay::Flaw& flaw : in.game_autoplay().flaws)
    out.add(in.chart.notes[flaw.note], [&] { return flaw_at(in, flaw.note, " in the game", flaw.what); });
}

void unbeatable_rival(const Context& in, Findings& out) {
  if (in.notes.empty() || (in.real != nullptr && (out.skip_if_waived() || ask_game_of_rival(in, out))))
    return;
  const Rules& rules = in.settings.rules;
  const DuelState& duel = in.autoplay().result.duel;
  if (duel.outcome == Outcome::won || duel.rival_health <= 0) return;
  if (in.settings.scoring) {
    return out.add(
        {.message = fmt::format("by the scoring script, a flawless play of {} leaves the rival {:g} health",
                                counted(in.notes.size(), "note"), duel.rival_health),
         .help = "add notes",
         .position = in.chart.positions.notes});
  }
  const double each = rules.narrowest().damage;
  const std::string needed =
      each > 0 ? fmt::format(": it takes {:.0f} flawless notes", std::ceil(rules.rival_health / each)) : "";
  out.add({.message = fmt::format("a flawless play of {} leaves the rival {:g} of {:g} health",
                                  counted(in.notes.size(), "note"), duel.rival_health, rules.rival_health),
           .help = "add notes" + needed,
           .note = in.rests_on({"rules.rivalHealth", "rules.windows[].damage"}),
           .position = in.chart.positions.notes});
}

}  // namespace sengoku::checks
