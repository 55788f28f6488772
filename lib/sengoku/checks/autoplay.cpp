// What a flawless player gets, on the game's own frames.
#include <fmt/core.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {
namespace {

/// The press that a flawless player makes for a note has the note's own number.
std::string why_flawed(const Context& in, NoteId id) {
  const Rules& rules = in.settings.rules;
  const Judgement& judgement = in.autoplay.judgements[id];
  if (!judgement.hit())
    return "misses it: its press was taken by another note, or came on a frame that was out of reach";
  if (judgement.hold == HoldResult::dropped)
    return "drops it: the lane's next press lands before the hold may end";
  if (judgement.input != id) {
    return fmt::format("gets {}: it took the press meant for beat {}", judgement.name(rules),
                       beat_text(in.chart.notes[judgement.input].beat));
  }
  return fmt::format("gets {}: the frame that sees the press is {:.1f} ms off, and {} allows {:g} ms",
                     judgement.name(rules), to_ms(std::abs(judgement.offset)), rules.narrowest().name,
                     to_ms(rules.narrowest().seconds));
}

}  // namespace

void autoplay(const Context& in, Findings& out) {
  const Rules& rules = in.settings.rules;
  // A clash has its own finding, and spoils the presses after it in its lane.
  PerLane<bool> explained{};
  for (NoteId id = 0; id < in.notes.size(); ++id)
    explained[in.notes[id].lane - 1] |= in.neighbours[id].clashes();
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const Judgement& judgement = in.autoplay.judgements[id];
    const bool flawless = judgement.hit() && judgement.accuracy(rules) >= rules.narrowest().accuracy &&
                          judgement.hold != HoldResult::dropped;
    if (flawless || explained[in.notes[id].lane - 1]) continue;
    out.add([&] {
      Finding finding =
          in.at(id,
                fmt::format("a flawless player cannot score 100%: at {} in lane {}, autoplay {}",
                            in.label(id), in.notes[id].lane, why_flawed(in, id)),
                "give the note more room in its lane; if it has room, the game's windows are too narrow for "
                "its frame");
      finding.note = in.rests_on({"rules.pick", "rules.missAfter", "rules.holdGraceSeconds"});
      return finding;
    });
  }
}

void unbeatable_rival(const Context& in, Findings& out) {
  const Rules& rules = in.settings.rules;
  if (in.notes.empty() || in.autoplay.duel.rival_health == 0) return;
  const double each = rules.narrowest().damage;
  const std::string needed =
      each > 0 ? fmt::format(": it takes {:.0f} flawless notes", std::ceil(rules.rival_health / each)) : "";
  out.add({.message = fmt::format("a flawless play of {} leaves the rival {:g} of {:g} health",
                                  counted(in.notes.size(), "note"), in.autoplay.duel.rival_health,
                                  rules.rival_health),
           .help = "add notes" + needed,
           .note = in.rests_on({"rules.rivalHealth", "rules.windows[].damage"}),
           .position = in.chart.positions.notes});
}

}  // namespace sengoku::checks
