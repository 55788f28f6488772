#include "sengoku/audio/drift.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace sengoku::audio {
namespace {

// Comb scores. It takes more to show that the pulse has moved than that it has not.
constexpr double enough_to_stay = 6;
constexpr double plainly_home = 9;
constexpr double beyond_doubt = 12;
constexpr double chance = 6;          // What the best of all tempos may score in noise.
constexpr double enough_to_move = 9;  // Above chance, summed over a run of windows.

constexpr Seconds home_reach = 0.009;
constexpr Seconds wobble = 0.008;  // From one window to the next.
constexpr Seconds latest_instrument = 0.025;
constexpr std::size_t shortest_excursion = 3;  // Windows.

struct Window {
  Comb comb;
  double moved = 0;  ///< The evidence that the pulse has left its comb; 0 if it has not.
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
std::vector<Comb> confirmed(const std::vector<std::optional<Window>>& windows) {
  std::vector<Comb> combs;
  std::vector<Window> run;
  const auto close_run = [&] {
    double moved = 0;
    for (const Window& window : run) moved += window.moved;
    const bool real = moved >= enough_to_move && run.size() >= shortest_excursion;
    for (const Window& window : run) {
      if (real || window.moved == 0) combs.push_back(window.comb);
    }
    run.clear();
  };
  for (const std::optional<Window>& window : windows) {
    if (!window || (!run.empty() && !follows(run.back().comb, window->comb, wobble))) close_run();
    if (window) run.push_back(*window);
  }
  close_run();
  return combs;
}

}  // namespace

std::vector<Sighting> follow_pulse(const Features& features, const Pulse& pulse) {
  const Seconds half = window_beats * pulse.beat() / 2;
  std::vector<std::optional<Window>> windows{std::nullopt};
  for (int beat = 0; beat * pulse.beat() < features.duration; beat += window_stride) {
    const Seconds middle = beat * pulse.beat();
    const std::span<const Onset> onsets = features.between(middle - half, middle + half);
    windows.push_back(is_drone(features, middle - half, middle + half)
                          ? std::nullopt
                          : look(onsets, middle, pulse, windows.back()));
  }
  std::vector<Sighting> sightings;
  for (const Comb& comb : confirmed(windows)) {
    if (sightings.empty()) {
      sightings.push_back({.comb = comb, .tooth = pulse.comb.tooth_near(comb.origin)});
    } else if (const Sighting& last = sightings.back(); comb.origin - last.time() > comb.spacing / 2) {
      sightings.push_back({.comb = comb,
                           .tooth = last.tooth + std::round(teeth_between(last.comb, comb)),
                           .jumped = !follows(last.comb, comb, latest_instrument)});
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
