#include "sengoku/audio/drift.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sengoku::audio {
namespace {

// Comb scores. It takes more to show that the pulse has moved than that it has not.
constexpr double enough_to_stay = 6;
constexpr double enough_in_longer = 4.5;
constexpr double plainly_home = 9;
constexpr double beyond_doubt = 12;
constexpr double chance = 6;          // What the best of all tempos may score in noise.
constexpr double enough_to_move = 9;  // Above chance, summed over a run of windows.

constexpr Seconds home_reach = 0.009;
constexpr Seconds faint_reach = 0.007;
constexpr Seconds wobble = 0.008;  // From one window to the next.
constexpr Seconds latest_instrument = 0.025;
constexpr std::size_t shortest_excursion = 3;  // Windows.

struct Window {
  Comb comb;
  double moved = 0;  ///< The evidence that the pulse has left its comb; 0 if it has not.
  bool faint = false;
};

/// Triplets and dotted notes make a pulse of their own without leaving the tempo.
bool is_cross_rhythm(double ratio) {
  return std::ranges::any_of(std::array{2.0 / 3, 3.0 / 4, 4.0 / 3, 3.0 / 2},
                             [&](double simple) { return std::abs(ratio / simple - 1) < 0.006; });
}

/// The best comb at a tempo up to `range` times faster or slower. A sparse rhythm fits several tempos, so the
/// nearest has an advantage.
Comb best_at_any_tempo(std::span<const Onset> onsets, Seconds middle, const Pulse& pulse, double range) {
  const double step = 1.5 * tooth_reach / (window_beats * pulse.beat());
  Seconds spacing = pulse.comb.spacing;
  double best = 0;
  double ratio = 1 / range;
  while ((ratio *= 1 + step) < range) {
    const double score =
        Fold(onsets, middle, pulse.comb.spacing * ratio).best().score * (1 - std::abs(ratio - 1) / 2);
    if (score <= best) continue;
    best = score;
    spacing = pulse.comb.spacing * ratio;
  }
  return best_comb_near(onsets, middle, spacing, step / 4, 3);
}

/// Moves a comb onto the weighted mean of the onsets at its teeth, and its origin to their middle.
Comb centred(Comb comb, std::span<const Onset> onsets) {
  for (int pass = 0; pass < 3; ++pass) {
    double sum = 1e-9;
    Seconds miss = 0;
    Seconds time = 0;
    for (const Onset& onset : onsets) {
      const Seconds off = comb.miss(onset.time);
      const double weight = onset.weight * onset.weight * closeness(off, tooth_reach);
      sum += weight;
      miss += weight * off;
      time += weight * (onset.time - comb.origin);
    }
    comb.origin += comb.tooth_near(comb.origin + time / sum) * comb.spacing + miss / sum;
  }
  return comb;
}

/// The usual weight of the onsets at a comb's teeth.
double sharpness(const Comb& comb, std::span<const Onset> onsets) {
  double sum = 1e-9;
  double squares = 0;
  for (const Onset& onset : onsets) {
    const double weight = onset.weight * closeness(comb.miss(onset.time), tooth_reach);
    sum += weight;
    squares += weight * onset.weight;
  }
  return squares / sum;
}

/// Whether no band's peak level, over any 35 ms, is twice its peak over another.
bool is_flat(std::span<const Levels> levels) {
  constexpr std::size_t held = 6;
  for (int band = 0; band < band_count; ++band) {
    float least = std::numeric_limits<float>::infinity();
    float most = 0;
    for (std::size_t i = 0; i + held <= levels.size(); i += held) {
      float peak = 0;
      for (const Levels& level : levels.subspan(i, held)) peak = std::max(peak, level[band]);
      least = std::min(least, peak);
      most = std::max(most, peak);
      if (most > 2 * least) return false;
    }
  }
  return true;
}

/// The edges of a held tone can be regular onsets, but its level is flat, or they are too many to be notes
/// and never pause, as those of a low bass line do for the kick.
bool is_drone(const Features& features, Seconds from, Seconds to) {
  constexpr double most_per_second = 24;
  constexpr Seconds pause = 0.06;
  double weight = 0;
  int pauses = 0;
  Seconds last = from;
  for (const Onset& onset : features.between(from, to)) {
    weight += onset.weight;
    if (onset.time - std::exchange(last, onset.time) > pause) ++pauses;
  }
  return (weight > most_per_second * (to - from) && pauses < window_beats / 2) ||
         is_flat(features.levels_between(from, to));
}

/// A tremolo swells as slowly as it fades, where a struck sound rises faster than it falls. So does a mix
/// that is loud throughout, but that has all of the track's bands in it, as a pad has not.
bool is_tremolo(const Features& features, Seconds from, Seconds to, const Levels& usual) {
  constexpr std::size_t held = 4;
  const std::span<const Levels> levels = features.levels_between(from, to);
  const Levels mean = features.mean_level(from, to);
  bool thin = false;
  for (int band = 0; band < band_count; ++band) {
    const auto peak = [&](std::size_t end) {
      return std::ranges::max(levels.subspan(end - held, held), {},
                              [&](const Levels& level) { return level[band]; })[band];
    };
    float rises = 0;
    float falls = 0;
    for (std::size_t end = 2 * held; end <= levels.size(); ++end) {
      const float change = peak(end) - peak(end - held);
      (change > 0 ? rises : falls) += change * change;
    }
    if (rises > 1.3F * falls) return false;
    thin = thin || mean[band] < 0.4F * usual[band];
  }
  return thin;
}

/// The teeth from one comb's origin to a later one's, if the tempo passes evenly between theirs.
double teeth_between(const Comb& earlier, const Comb& later) {
  return 2 * (later.origin - earlier.origin) / (earlier.spacing + later.spacing);
}

bool follows(const Comb& earlier, const Comb& later, Seconds slack) {
  const double teeth = teeth_between(earlier, later);
  return std::abs(teeth - std::round(teeth)) * later.spacing < slack &&
         std::abs(later.spacing / earlier.spacing - 1) < 0.03;
}

/// The best comb anywhere. Where two are nearly as good, it is the one that carries on from `last`.
Comb best_anywhere(std::span<const Onset> onsets, Seconds middle, const Pulse& pulse, Comb best,
                   const std::optional<Window>& last) {
  const Comb other = best_at_any_tempo(onsets, middle, pulse, best.score < beyond_doubt ? 1.42 : 1.02);
  if (other.score > 1.15 * best.score && !is_cross_rhythm(other.spacing / pulse.comb.spacing)) best = other;
  if (!last || last->moved == 0 || follows(last->comb, best, wobble)) return best;
  const Comb carried = Fold(onsets, middle - last->comb.miss(middle), last->comb.spacing).best(wobble / 2);
  return carried.score > 0.75 * best.score ? carried : best;
}

std::optional<Window> look(std::span<const Onset> onsets, Seconds middle, const Pulse& pulse,
                           const std::optional<Window>& last) {
  const Fold fold(onsets, middle - pulse.comb.miss(middle), pulse.comb.spacing);
  const Comb home = fold.best(home_reach);
  const Comb away =
      home.score < plainly_home ? best_anywhere(onsets, middle, pulse, fold.best(), last) : fold.best();
  if (home.score < 0.5 * away.score) {
    // Soft instruments speak late, so they count for less than drums.
    const double moved = away.score * std::min(0.5 + sharpness(away, onsets), 1.2) - chance;
    if (moved > 0) return Window{.comb = centred(away, onsets), .moved = moved};
  }
  if (home.score < enough_to_stay) return std::nullopt;
  return Window{.comb = centred(home, onsets)};
}

/// A fill or an effect can look like a moved pulse for a moment. A real one is seen in window after window.
void drop_unconfirmed(std::span<std::optional<Window>> windows) {
  for (std::size_t first = 0, end = 0; first < windows.size(); first = end) {
    double moved = 0;
    std::size_t count = 0;
    for (end = first; end < windows.size() && windows[end]; ++end) {
      if (end > first && !follows(windows[end - 1]->comb, windows[end]->comb, wobble)) break;
      moved += windows[end]->moved;
      count += windows[end]->moved > 0 ? 1 : 0;
    }
    end = std::max(end, first + 1);
    if (moved >= enough_to_move && count >= shortest_excursion) continue;
    for (std::optional<Window>& window : windows.subspan(first, end - first)) {
      if (window && window->moved > 0) window.reset();
    }
  }
}

/// Soft or sparse music may show over 24 beats that it is on the pulse, but never that it has left it.
std::optional<Window> look_longer(const Features& features, Seconds middle, const Pulse& pulse,
                                  Interval gap) {
  const Seconds half = 1.5 * window_beats * pulse.beat();
  const std::span<const Onset> onsets =
      features.between(std::max(middle - half, gap.from), std::min(middle + half, gap.until));
  const Seconds tooth = middle - pulse.comb.miss(middle);
  const Fold fold(onsets, tooth, pulse.comb.spacing);
  Comb home = fold.best(faint_reach);
  if (home.score < 0.8 * fold.best().score) return std::nullopt;
  // Such music often has nothing on every second tooth.
  for (const Seconds origin : {tooth, tooth + pulse.comb.spacing})
    home.score = std::max(home.score, Fold(onsets, origin, 2 * pulse.comb.spacing).best(faint_reach).score);
  if (home.score < enough_in_longer) return std::nullopt;
  return Window{.comb = home, .faint = true};
}

/// One for every `window_stride` beats from 0.
std::vector<std::optional<Window>> windows_of(const Features& features, const Pulse& pulse) {
  const Seconds half = window_beats * pulse.beat() / 2;
  const Seconds stride = window_stride * pulse.beat();
  const auto middle_of = [&](std::size_t i) { return static_cast<double>(i) * stride; };
  const Levels usual = features.mean_level(0, features.duration);
  std::vector<std::optional<Window>> windows(static_cast<std::size_t>(std::ceil(features.duration / stride)));
  std::vector<bool> drones(windows.size());
  for (std::size_t i = 0; i < windows.size(); ++i) {
    const Seconds middle = middle_of(i);
    drones[i] = is_drone(features, middle - half, middle + half);
    if (drones[i]) continue;
    std::optional<Window>& window = windows[i];
    window = look(features.between(middle - half, middle + half), middle, pulse,
                  i > 0 ? windows[i - 1] : std::nullopt);
    if (window && window->moved > 0 && is_tremolo(features, middle - half, middle + half, usual))
      window.reset();
  }
  drop_unconfirmed(windows);
  for (std::size_t first = 0, end = 0; first < windows.size(); first = end + 1) {
    for (end = first; end < windows.size() && !windows[end] && !drones[end];) ++end;
    const Interval gap{.from = middle_of(first) - stride / 2, .until = middle_of(end) - stride / 2};
    for (std::size_t i = first; i < end; ++i) windows[i] = look_longer(features, middle_of(i), pulse, gap);
  }
  return windows;
}

}  // namespace

std::vector<Sighting> follow_pulse(const Features& features, const Pulse& pulse) {
  std::vector<Sighting> sightings;
  for (const std::optional<Window>& window : windows_of(features, pulse)) {
    if (!window) continue;
    const Comb& comb = window->comb;
    if (sightings.empty()) {
      sightings.push_back(
          {.comb = comb, .tooth = pulse.comb.tooth_near(comb.origin), .faint = window->faint});
    } else if (const Sighting& last = sightings.back(); comb.origin - last.time() > comb.spacing / 2) {
      sightings.push_back({.comb = comb,
                           .tooth = last.tooth + std::round(teeth_between(last.comb, comb)),
                           .jumped = !follows(last.comb, comb, latest_instrument),
                           .faint = window->faint});
    }
  }
  return sightings;
}

std::vector<Sighting> without_strays(std::span<const Sighting> sightings, const Comb& pulse) {
  std::array<Seconds, 2 * shortest_excursion - 1> near{};
  if (sightings.size() < near.size()) return {sightings.begin(), sightings.end()};
  std::vector<Sighting> kept;
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    const std::size_t first = std::min(i - std::min(i, near.size() / 2), sightings.size() - near.size());
    for (std::size_t j = 0; j < near.size(); ++j) near[j] = sightings[first + j].lateness(pulse);
    std::ranges::sort(near);
    if (std::abs(sightings[i].lateness(pulse) - near[near.size() / 2]) < wobble) kept.push_back(sightings[i]);
  }
  return kept;
}

}  // namespace sengoku::audio
