// Any chart and any track at one tempo both stress the beat, which proves nothing. What a chart shares only
// with its own track is where each departs from its usual pattern, so those departures are what is
// correlated.
#include "sengoku/audio/note_fit.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <vector>

namespace sengoku::audio {
namespace {

constexpr int widest_shift = 8;  // Beats.

// Correlations, in deviations of what unrelated notes would score.
constexpr double above_chance = 2.7;
constexpr double plain = 4;
constexpr double plain_if_sparse = 5;
constexpr double clearly_better = 1;
constexpr double metre_weight = 0.12;

// Sums of the notes' squared departures: about how many notes are not where the pattern predicts.
constexpr double enough_to_place = 10;
constexpr double enough_to_reject = 50;
constexpr double least_variety = 0.15;

/// One value for each slot of the grid.
using Row = std::vector<double>;

/// How much each band counts, in log level, for the sound of a note. Rounded from a regression on real
/// charts.
struct BandWeights {
  double before;
  double attack;
  double tail;
  double rise;  ///< From `before` to `attack`, if it does rise.
};
constexpr std::array<BandWeights, band_count> band_weights{{
    {.before = 0, .attack = 0.2, .tail = 0, .rise = 0.45},
    {.before = 0, .attack = 0.4, .tail = 0, .rise = 0.3},
    {.before = -0.6, .attack = 0.15, .tail = 0.8, .rise = 1},
    {.before = 0.25, .attack = 0, .tail = 0, .rise = 0.3},
}};

/// How much the sound at a time is one that a chart would put a note on. `unit` is the track's mean level.
double accent_at(const Features& features, Seconds time, const Levels& unit) {
  constexpr Seconds span = 0.06;
  const Seconds start = time - 0.005;
  const std::array levels{features.mean_level(start - span, start), features.mean_level(start, start + span),
                          features.mean_level(start + span, start + 2 * span)};
  double accent = 0;
  for (int band = 0; band < band_count; ++band) {
    const auto log_level = [&](int i) { return std::log(levels[i][band] / (unit[band] + 1e-9) + 0.2); };
    const double before = log_level(0);
    const double attack = log_level(1);
    const BandWeights& weights = band_weights[band];
    accent += weights.before * before + weights.attack * attack + weights.tail * log_level(2) +
              weights.rise * std::max(attack - before, 0.0);
  }
  return accent;
}

/// The mean of the values up to `count` steps either side of a slot.
double mean_around(const Row& row, int slot, int step, int count) {
  const int first = slot - std::min(count, slot / step) * step;
  const int last = std::min(slot + count * step, static_cast<int>(row.size()) - 1);
  double sum = 0;
  int values = 0;
  for (int i = first; i <= last; i += step, ++values) sum += row[i];
  return sum / values;
}

/// Each value, less what is usual at its place in the nearby beats and bars.
Row departures(const Row& row, int slots_per_beat) {
  Row rest = row;
  for (int i = 0; i < std::ssize(row); ++i)
    rest[i] -= (mean_around(row, i, slots_per_beat, 8) + mean_around(row, i, 4 * slots_per_beat, 4)) / 2;
  return rest;
}

/// Each value, less its neighbours', which leaves the pattern within a beat.
Row stresses(const Row& row, int slots_per_beat) {
  Row rest = row;
  for (int i = 0; i < std::ssize(row); ++i) rest[i] -= mean_around(row, i, 1, 2 * slots_per_beat);
  return rest;
}

double squares(std::span<const double> row) {
  return std::inner_product(row.begin(), row.end(), row.begin(), 0.0);
}

/// For each shift of the notes along the accents, which are longer by as many slots.
Row correlations(const Row& notes, const Row& accents) {
  const double chance =
      std::sqrt(squares(notes) * squares(accents) / static_cast<double>(accents.size()) + 1e-9);
  Row scores(accents.size() - notes.size() + 1);
  for (int shift = 0; shift < std::ssize(scores); ++shift)
    scores[shift] = std::inner_product(notes.begin(), notes.end(), accents.begin() + shift, 0.0) / chance;
  return scores;
}

/// The median change from one beat to the next.
double variety(const Row& accents, int slots_per_beat) {
  Row changes(accents.size() - slots_per_beat);
  for (int i = 0; i < std::ssize(changes); ++i)
    changes[i] = std::abs(accents[i + slots_per_beat] - accents[i]);
  const auto middle = changes.begin() + std::ssize(changes) / 2;
  std::ranges::nth_element(changes, middle);
  return *middle;
}

bool is_on_slot(const Note& note, int slots_per_beat) {
  return std::abs(note.beat * slots_per_beat - std::round(note.beat * slots_per_beat)) < 0.1;
}

/// Sixteenths, or sextuplets if more notes lie on those.
int slots_for(std::span<const Note> notes) {
  const auto on = [&](int slots) {
    return std::ranges::count_if(notes, [&](const Note& note) { return is_on_slot(note, slots); });
  };
  return on(6) > on(4) ? 6 : 4;
}

/// From beat `first` to a bar after the last note: 1 for a note, and more for a chord.
Row row_of(std::span<const Note> notes, Beats first, int slots_per_beat) {
  Row row(std::lround((notes.back().beat + beats_per_bar - first) * slots_per_beat));
  for (const Note& note : notes) {
    double& value = row[std::lround((note.beat - first) * slots_per_beat)];
    if (is_on_slot(note, slots_per_beat)) value = value > 0 ? 1.75 : 1;
  }
  return row;
}

}  // namespace

NoteFit fit_notes(const Features& features, Grid grid, std::span<const Note> notes) {
  notes = {std::ranges::lower_bound(notes, grid.time_to_beat(-0.05), {}, &Note::beat),
           std::ranges::lower_bound(notes, grid.time_to_beat(features.duration), {}, &Note::beat)};
  if (notes.empty()) return {};
  const int slots = slots_for(notes);
  const int margin = widest_shift * slots;
  const Beats first = std::floor(notes.front().beat) - beats_per_bar;
  const Row pressed = row_of(notes, first, slots);
  const Row chart = departures(pressed, slots);
  if (squares(chart) < enough_to_place) return {};

  const Levels unit = features.mean_level(0, features.duration);
  Row accents(pressed.size() + 2 * margin);
  for (int i = 0; i < std::ssize(accents); ++i)
    accents[i] = accent_at(features, grid.beat_to_time(first + 1.0 * (i - margin) / slots), unit);
  const Row follows = correlations(chart, departures(accents, slots));
  const Row metre = correlations(stresses(pressed, slots), stresses(accents, slots));

  // An echo may follow the notes as well as their own sound does, but not in the metre.
  const auto rank = [&](int shift) { return follows[shift] + metre_weight * metre[shift]; };
  int best = margin;
  for (int shift = 0; shift <= 2 * margin; ++shift) {
    // Charts slip by whole beats or by part of one. Any other shift would more likely be syncopation.
    const bool likely = shift % slots == 0 || std::abs(shift - margin) < slots;
    if (likely && rank(shift) > rank(best)) best = shift;
  }
  const bool dense = squares(chart) >= enough_to_reject;
  NoteFit fit;
  if (follows[best] >= (best == margin ? above_chance : dense ? plain : plain_if_sparse))
    fit.best = static_cast<double>(best - margin) / slots;
  // Music that repeats one beat has little to follow, but notes made for it still favour some place in that
  // beat.
  const bool suits_a_loop =
      variety(accents, slots) < least_variety && std::abs(metre[margin]) >= above_chance;
  if (fit.best && rank(best) >= rank(margin) + clearly_better) {
    fit.verdict = NoteFit::Verdict::shifted;
  } else if (follows[margin] >= above_chance) {
    fit.verdict = NoteFit::Verdict::follows;
  } else if (dense && !suits_a_loop) {
    fit.verdict = NoteFit::Verdict::chance;
  }
  return fit;
}

}  // namespace sengoku::audio
