#include "sengoku/plays/lag.hpp"

#include <algorithm>

#include "sengoku/game/result.hpp"

namespace sengoku {
namespace {

constexpr Seconds bin = 0.002;
constexpr int bins_each_side = static_cast<int>(lag_reach / bin);
constexpr int smoothing_bins = 20;
constexpr std::size_t most_presses_a_note = 64;
constexpr std::size_t most_candidates = 12;
constexpr int most_lag_rounds = 12;

/// Players and their speakers are late, not early. A lag outside this must fit better by a few notes.
constexpr Interval plausible{-0.125, 0.3};
constexpr double a_few_notes = 4;

/// How often each lag separates a press from a note of its lane.
std::vector<double> lag_counts(const Presses& presses, std::span<const TimedNote> notes, Seconds start) {
  std::vector<double> counts(2 * bins_each_side + 1);
  PerLane<std::size_t> first{};
  for (const TimedNote& note : notes) {
    const std::vector<Seconds>& lane = presses[note.lane - 1];
    const auto lag = [&](std::size_t i) { return lane[i] - note.time - start; };
    std::size_t& from = first[note.lane - 1];
    while (from < lane.size() && lag(from) < -lag_reach) ++from;
    const std::size_t end = std::min(lane.size(), from + most_presses_a_note);
    for (std::size_t i = from; i < end && lag(i) <= lag_reach; ++i)
      ++counts[std::lround(lag(i) / bin) + bins_each_side];
  }
  return counts;
}

/// The highest peaks of the counts, once smoothed.
std::vector<Seconds> peaks_of(const std::vector<double>& counts) {
  const int size = static_cast<int>(counts.size());
  const auto from = [](int i) { return std::max(0, i - smoothing_bins); };
  const auto until = [size](int i) { return std::min(size, i + smoothing_bins); };
  std::vector<double> smooth(counts.size());
  for (int i = 0; i < size; ++i) {
    for (int j = from(i); j < until(i); ++j) smooth[i] += counts[j] * (smoothing_bins - std::abs(i - j));
  }
  std::vector<Seconds> lags;
  for (const double highest = std::ranges::max(smooth); lags.size() < most_candidates;) {
    const int peak = static_cast<int>(std::max_element(smooth.begin(), smooth.end()) - smooth.begin());
    if (smooth[peak] <= 0.7 * highest) break;
    lags.push_back((peak - bins_each_side) * bin);
    std::fill(smooth.begin() + from(peak), smooth.begin() + until(peak), 0);
  }
  return lags;
}

/// For each note, the offset of its own press once the lag is taken off; `never` if it has none.
std::vector<Seconds> own_offsets(const Presses& presses, std::span<const TimedNote> notes, Seconds lag,
                                 Seconds window) {
  struct Cursor {
    std::size_t press = 0;
    std::optional<NoteId> owner;
  };
  std::vector<Seconds> offsets(notes.size(), never);
  PerLane<Cursor> cursors;
  for (NoteId id = 0; id < notes.size(); ++id) {
    const std::vector<Seconds>& lane = presses[notes[id].lane - 1];
    if (lane.empty()) continue;
    Cursor& at = cursors[notes[id].lane - 1];
    const auto distance = [&](std::size_t i) { return std::abs(lane[i] - lag - notes[id].time); };
    while (at.press + 1 < lane.size() && distance(at.press + 1) <= distance(at.press))
      at = {.press = at.press + 1};
    if (distance(at.press) > window || (at.owner && std::abs(offsets[*at.owner]) <= distance(at.press)))
      continue;
    if (at.owner) offsets[*at.owner] = never;
    at.owner = id;
    offsets[id] = lane[at.press] - lag - notes[id].time;
  }
  return offsets;
}

/// Moves the lag by the mean offset until that is nothing.
Lag refined(const Presses& presses, std::span<const TimedNote> notes, Seconds start, Seconds window) {
  Lag lag{{.calibration = start}};
  for (int round = 0; round < most_lag_rounds; ++round) {
    Tally tally;
    for (const Seconds offset : own_offsets(presses, notes, lag.calibration, window)) {
      if (offset != never) tally.add(offset);
    }
    lag.hits = tally.count();
    lag.spread = tally.deviation().value_or(0);
    if (std::abs(tally.mean().value_or(0)) < 1e-7) break;
    lag.calibration += *tally.mean();
  }
  return lag;
}

/// The notes that have a press, each counting less the further off it is. Of equals, the smaller lag is
/// better.
double fit_of(const Lag& lag, Seconds start, Seconds window) {
  const Seconds shift = lag.calibration - start;
  const bool usual = lag.calibration >= plausible.from && lag.calibration <= plausible.until;
  return static_cast<double>(lag.hits) * (1 - std::pow(lag.spread / window, 2)) - std::abs(shift) -
         (usual || std::abs(shift) < window ? 0 : a_few_notes);
}

}  // namespace

Lag find_lag(const Presses& presses, std::span<const TimedNote> notes, Seconds start, Seconds window) {
  Lag best;
  double best_fit = -never;
  std::vector<std::pair<double, Seconds>> fits;
  for (const Seconds peak : peaks_of(lag_counts(presses, notes, start))) {
    const Lag lag = refined(presses, notes, start + peak, window);
    const double fit = fits.emplace_back(fit_of(lag, start, window), lag.calibration).first;
    if (fit <= best_fit) continue;
    best = lag;
    best_fit = fit;
  }
  std::sort(fits.begin(), fits.end());
  for (const auto& [fit, other] : fits) {
    if (fit > best_fit - a_few_notes && std::abs(other - best.calibration) > smoothing_bins * bin)
      best.rival = other;
  }
  return best;
}

}  // namespace sengoku
