// Notes that are too close together.
#include "sengoku/checks/spacing.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {
namespace {

// Measured on real charts; see docs/rules.md.
constexpr NoteId most_in_a_burst = 20;
constexpr Seconds burst = 0.5;

/// Adds `make(id)` for each note that `is_faulty`.
void each_note(const Context& in, Findings& out, auto&& is_faulty, auto&& make) {
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    if (is_faulty(id, in.neighbours[id]))
      out.add(in.chart.notes[id], [&] { return make(id, in.neighbours[id]); });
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
        return near.previous != id && !near.clashes() &&
               leave_short_gap(in.notes[near.previous], in.notes[id]);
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
        return in.at(id,
                     fmt::format("the hold at {} in lane {} lasts only {:.1f} ms", in.label(id),
                                 in.notes[id].lane, to_ms(length(id))),
                     "make it a tap, or lengthen it; a length is in beats");
      });
}

void pick_steal(const Context& in, Findings& out) {
  const Window& best = in.settings.rules.narrowest();
  each_note(
      in, out,
      [&](NoteId id, const Neighbours& near) {
        return near.previous != id && !near.clashes() &&
               !leave_short_gap(in.notes[near.previous], in.notes[id]) &&
               can_steal(in.notes[near.previous], in.notes[id], in.settings);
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

void too_dense(const Context& in, Findings& out) {
  const auto ends_burst = [&](NoteId id) {
    return at_most(in.notes[id].time - in.notes[id - most_in_a_burst].time, burst);
  };
  for (NoteId id = most_in_a_burst; id < in.notes.size(); ++id) {
    if (!ends_burst(id)) continue;
    // Bursts that share notes are one passage.
    const NoteId first = id - most_in_a_burst;
    for (NoteId next = id + 1; next < in.notes.size() && next <= id + most_in_a_burst; ++next) {
      if (ends_burst(next)) id = next;
    }
    const Note& start = in.chart.notes[first];
    out.add({.message = fmt::format("no hands could play the {} notes from {} to beat {}, in {:.2f} s",
                                    id - first + 1, in.label(first), beat_text(in.chart.notes[id].beat),
                                    in.notes[id].time - in.notes[first].time),
             .help = fmt::format("thin them to {} in any {} s{}", most_in_a_burst, burst,
                                 in.or_waive(out.check(), start.beat, in.chart.notes[id].beat)),
             .beat = start.beat,
             .position = start.position});
  }
}

}  // namespace sengoku::checks
