#include "sengoku/formats/editors/stepmania_timeline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "sengoku/base/fraction.hpp"
#include "sengoku/formats/editors/slice.hpp"

namespace sengoku::editors {
namespace {

using Kind = TimingChange::Kind;

/// A stop that makes up for a faster passage is written to a millisecond, and so misses by up to half of one.
constexpr Seconds on_grid = 0.0005;

}  // namespace

Timeline::Timeline(TimingChange first, std::vector<TimingChange> changes)
    : stretches_{{.cause = first, .tempo = first, .beat_length = 60 / first.value}} {
  std::stable_sort(changes.begin(), changes.end(), [](const TimingChange& a, const TimingChange& b) {
    return std::tie(a.beat, a.kind) < std::tie(b.beat, b.kind);
  });
  int warps = 0;
  for (const TimingChange& change : changes) {
    Stretch next = stretches_.back();
    if (change.kind == Kind::tempo && change.value == next.tempo.value) continue;
    const Seconds now = next.time_of(change.beat);
    if (change.kind == Kind::tempo) next.tempo = change;
    if (change.kind == Kind::warp || change.kind == Kind::warp_after_pause) ++warps;
    if (change.kind == Kind::warp_end) --warps;
    const Seconds pause = change.kind == Kind::stop || change.kind == Kind::delay ? change.value : 0;
    next.cause = change;
    next.reached = std::max(next.reached, now);
    next.beat_length = warps > 0 ? 0 : 60 / next.tempo.value;
    next.beat_zero = now + pause - change.beat * next.beat_length;
    stretches_.push_back(next);
  }
}

const Timeline::Stretch& Timeline::at(Beats beat) const {
  const auto has_begun = [beat](const Stretch& stretch) { return stretch.cause.acts_before_a_note_at(beat); };
  return *std::prev(std::partition_point(stretches_.begin() + 1, stretches_.end(), has_begun));
}

Finding Timeline::refusal_at(const Stretch& stretch) const {
  const auto& [beat, kind, value, position] = stretch.cause;
  const std::string where = beat_text(beat);
  if (kind == Kind::tempo && (value < 0 || &stretch == stretches_.data()))
    return not_one_tempo(position, "a negative BPM warps at beat " + where);
  if (kind == Kind::tempo) {
    return not_one_tempo(position, fmt::format("it changes from {} to {} BPM at beat {}",
                                               std::prev(&stretch)->tempo.value, value, where));
  }
  if (kind == Kind::stop || kind == Kind::delay) {
    return not_one_tempo(position, fmt::format("it has a {} of {} s at beat {}",
                                               kind == Kind::stop ? "stop" : "delay", value, where));
  }
  return not_one_tempo(position, fmt::format("it has a warp of {} beats {} beat {}", beat_text(value),
                                             kind == Kind::warp_end ? "up to" : "at", where));
}

std::optional<Finding> Timeline::fit(Chart& chart) const {
  const Beats start = chart.notes.empty() ? 0 : chart.notes.front().beat;
  const Stretch& grid = at(start);
  if (!grid.plays(start)) return refusal_at(grid);
  chart.bpm = grid.tempo.value;
  chart.positions.bpm = grid.tempo.position;
  if (grid.beat_zero != 0)
    chart.offset = std::round((chart.offset.value_or(0) + grid.beat_zero) * 1e9) / 1e9 + 0.0;
  if (&grid == &stretches_.back()) return std::nullopt;

  const auto is_on_grid = [&](Beats beat) {
    const Stretch& own = at(beat);
    return own.plays(beat) && std::abs(own.time_of(beat) - grid.time_of(beat)) <= on_grid;
  };
  for (const Note& note : chart.notes) {
    if (!is_on_grid(note.beat) || !is_on_grid(on_a_tick(note.beat + note.length)))
      return refusal_at(*std::next(&grid));
  }
  return std::nullopt;
}

}  // namespace sengoku::editors
