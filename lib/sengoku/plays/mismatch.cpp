#include "sengoku/plays/mismatch.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/fraction.hpp"
#include "sengoku/base/names.hpp"

namespace sengoku {
namespace {

constexpr Seconds tolerance = 0.002;

Seconds gap_at(Beats beat, Grid a, Grid b) { return std::abs(a.beat_to_time(beat) - b.beat_to_time(beat)); }

/// The gap is linear in the beat, so it is widest at the first note or the last end.
Beats widest_at(const Chart& chart, Grid a, Grid b) {
  const Beats first = chart.notes.front().beat;
  Beats last = first;
  for (const Note& note : chart.notes) last = std::max(last, note.beat + note.length);
  return gap_at(first, a, b) > gap_at(last, a, b) ? first : last;
}

std::string loss(const Song& song, Grid authored, const Window& window) {
  for (const Note& note : song.chart.notes) {
    if (exceeds(gap_at(note.beat, authored, song.stage.grid), window.seconds)) {
      return fmt::format("a flawless player would lose {} from {}", window.name, song.beat_label(note.beat));
    }
  }
  return fmt::format("a flawless player would keep {}", window.name);
}

}  // namespace

Mismatch mismatch_of(const Song& song, const Rules& rules) {
  const Chart& chart = song.chart;
  const Grid stage = song.stage.grid;
  const Grid authored{.bpm = chart.bpm.value_or(stage.bpm), .offset = chart.offset.value_or(stage.offset)};
  if (chart.notes.empty() || (authored.bpm == stage.bpm && authored.offset == stage.offset)) return {};
  const Beats worst = widest_at(chart, authored, stage);
  if (at_most(gap_at(worst, authored, stage), tolerance)) return {};

  const Grid tempo_alone{.bpm = authored.bpm, .offset = stage.offset};
  const Seconds by_tempo = gap_at(widest_at(chart, tempo_alone, stage), tempo_alone, stage);
  const Seconds by_offset = std::abs(authored.offset - stage.offset);
  const std::string effect = loss(song, authored, rules.narrowest());
  Mismatch mismatch;
  if (exceeds(by_tempo, tolerance) || by_tempo >= by_offset) {
    mismatch.tempo = fmt::format(
        "the chart was authored at {} BPM, but stage {} runs at {}: the gap grows to {:.1f} ms at beat {}, "
        "and {}",
        authored.bpm, in_quotes(song.stage.id), stage.bpm, to_ms(gap_at(worst, authored, stage)),
        beat_text(worst), effect);
  }
  if (exceeds(by_offset, tolerance) || by_offset > by_tempo) {
    mismatch.offset = fmt::format(
        "the chart was authored with beat 0 at {} s, but stage {} has it at {} s: that is {:.1f} ms, and {}",
        authored.offset, in_quotes(song.stage.id), stage.offset, to_ms(by_offset), effect);
  }
  return mismatch;
}

}  // namespace sengoku
