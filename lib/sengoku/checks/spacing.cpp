// Notes that are too close in one lane.
#include <fmt/core.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {
namespace {

constexpr Seconds very_short = 0.03;

/// Adds `make(id)` for each note that `is_faulty`.
void each_note(const Context& in, Findings& out, auto&& is_faulty, auto&& make) {
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    if (is_faulty(id, in.neighbours[id])) out.add([&] { return make(id, in.neighbours[id]); });
  }
}

Seconds gap_between_presses(const Context& in, NoteId id) {
  return in.notes[id].time - in.notes[in.neighbours[id].previous].time;
}
Seconds gap_after_end(const Context& in, NoteId id) {
  return in.notes[id].time - in.notes[in.neighbours[id].previous].end;
}

}  // namespace

void duplicate_note(const Context& in, Findings& out) {
  each_note(
      in, out, [](NoteId, const Neighbours& near) { return near.duplicate; },
      [&](NoteId id, const Neighbours& near) {
        const bool later = in.chart.notes[id].position >= in.chart.notes[near.previous].position;
        return in.at(later ? id : near.previous,
                     fmt::format("lane {} has two notes at {}", in.notes[id].lane, in.label(id)),
                     "remove one, or move it to another lane");
      });
}

void overlap(const Context& in, Findings& out) {
  each_note(
      in, out, [](NoteId, const Neighbours& near) { return near.overlaps; },
      [&](NoteId id, const Neighbours& near) {
        const bool inside = exceeds(in.notes[near.longest].end, in.notes[id].time);
        return in.at(id,
                     fmt::format("the note at {} starts {} lane {}'s hold from beat {}", in.label(id),
                                 inside ? "inside" : "at the end of", in.notes[id].lane,
                                 beat_text(in.chart.notes[near.longest].beat)),
                     "shorten the hold, or move this note to another lane");
      });
}

void too_fast(const Context& in, Findings& out) {
  each_note(
      in, out, [](NoteId, const Neighbours& near) { return near.too_fast; },
      [&](NoteId id, const Neighbours&) {
        return in.at(id,
                     fmt::format("lane {} needs two presses {:.1f} ms apart at {}, and a frame is {:.1f} ms",
                                 in.notes[id].lane, to_ms(gap_between_presses(in, id)), in.label(id),
                                 to_ms(in.settings.clock.frame)),
                     "move one of them to another lane, or remove it");
      });
}

void short_gap(const Context& in, Findings& out) {
  each_note(
      in, out,
      [&](NoteId id, const Neighbours& near) {
        return near.previous != id && !near.clashes() && exceeds(very_short, gap_after_end(in, id));
      },
      [&](NoteId id, const Neighbours&) {
        return in.at(id,
                     fmt::format("lane {} leaves only {:.1f} ms to let go and press again at {}",
                                 in.notes[id].lane, to_ms(gap_after_end(in, id)), in.label(id)),
                     "end the note before it sooner, or move this one");
      });
}

void short_hold(const Context& in, Findings& out) {
  const auto length = [&](NoteId id) { return in.notes[id].end - in.notes[id].time; };
  each_note(
      in, out,
      [&](NoteId id, const Neighbours&) { return in.notes[id].hold && exceeds(very_short, length(id)); },
      [&](NoteId id, const Neighbours&) {
        return in.at(id, fmt::format("the hold at {} lasts only {:.1f} ms", in.label(id), to_ms(length(id))),
                     "make it a tap, or lengthen it; a length is in beats");
      });
}

// Any neighbours within the widest window can steal after a skipped note, which describes most fast charts.
// This flags those whose narrowest windows touch, where even a press that deserves the best verdict is in
// doubt.
void pick_steal(const Context& in, Findings& out) {
  const Window& best = in.settings.rules.narrowest();
  each_note(
      in, out,
      [&](NoteId id, const Neighbours& near) {
        return near.previous != id && !near.clashes() && at_least(gap_after_end(in, id), very_short) &&
               exceeds(2 * best.seconds, gap_between_presses(in, id));
      },
      [&](NoteId id, const Neighbours&) {
        Finding finding =
            in.at(id,
                  fmt::format("two notes in lane {} are {:.0f} ms apart at {}: their {} windows overlap, so "
                              "one can steal the other's press",
                              in.notes[id].lane, to_ms(gap_between_presses(in, id)), in.label(id), best.name),
                  "move one of them to another lane");
        finding.note = in.rests_on({"rules.pick"});
        return finding;
      });
}

}  // namespace sengoku::checks
