// Beats that look mistyped.
#include "sengoku/checks/grid.hpp"

#include <fmt/format.h>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/checks/check.hpp"

namespace sengoku::checks {
namespace {

constexpr Beats on_grid = 1e-4;
constexpr std::size_t rare_uses = 3;
constexpr std::size_t notes_for_each_rare_use = 200;

/// The parts into which the editors divide a beat, commonest first.
constexpr std::array divisors{1, 2, 4, 3, 6, 8, 12, 16, 24, 32, 48, 5, 7, 9};

Beats nearest_tick(Beats beat, int divisor) {
  return Fraction{nearest_whole(beat * divisor), divisor}.value();
}

bool is_on(int divisor, Beats beat, Beats tolerance = on_grid) {
  return std::abs(nearest_tick(beat, divisor) - beat) <= tolerance;
}

/// The first divisor with a tick within `tolerance`, or 0.
int divisor_of(Beats beat, Beats tolerance = on_grid) {
  for (const int divisor : divisors) {
    if (is_on(divisor, beat, tolerance)) return divisor;
  }
  return 0;
}

}  // namespace

std::optional<Beats> beat_meant(Beats beat) {
  if (is_on(48, beat) || divisor_of(beat) != 0) return std::nullopt;  // Nearly all pass the first.
  return nearest_tick(beat, divisor_of(beat, 1.0 / 90));              // Every beat is within 1/96 of a 48th.
}

void off_grid(const Context& in, Findings& out) {
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const Note& note = in.chart.notes[id];
    const std::optional<Beats> meant = beat_meant(note.beat);
    if (!meant) continue;
    out.add(note, [&] {
      return in.at(id, fmt::format("{} in lane {} is on no usual grid", in.label(id), note.lane),
                   fmt::format("did you mean \"{}\"? A fraction in quotes is exact", beat_text(*meant)));
    });
  }
}

void rare_divisor(const Context& in, Findings& out) {
  std::array<std::size_t, 49> uses{};
  for (const Note& note : in.chart.notes) {
    if (!is_on(32, note.beat)) ++uses[divisor_of(note.beat)];
  }
  // Sixths among many thirds are no surprise, so a divisor is rare only with all of its family.
  const auto family_uses = [&](int divisor) {
    return divisor % 3 == 0 ? uses[3] + uses[6] + uses[9] + uses[12] + uses[24] + uses[48] : uses[divisor];
  };
  const auto is_rare = [&](int divisor) {
    return divisor != 0 && uses[divisor] > 0 && family_uses(divisor) <= rare_uses &&
           family_uses(divisor) * notes_for_each_rare_use <= in.notes.size();
  };
  if (std::none_of(divisors.begin(), divisors.end(), is_rare)) return;
  for (NoteId id = 0; id < in.notes.size(); ++id) {
    const Beats beat = in.chart.notes[id].beat;
    const int divisor = divisor_of(beat);
    if (!is_rare(divisor)) continue;
    out.add(in.at(id,
                  fmt::format("{} in lane {} is on the 1/{} grid, which only {} of {} use", in.label(id),
                              in.notes[id].lane, divisor, uses[divisor], counted(in.notes.size(), "note")),
                  fmt::format("check it against the music; the nearest quarter is {}",
                              beat_text(nearest_tick(beat, 4)))));
  }
}

}  // namespace sengoku::checks
