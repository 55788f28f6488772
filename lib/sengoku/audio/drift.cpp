#include "sengoku/audio/drift.hpp"

#include <algorithm>
#include <optional>

namespace sengoku::audio {
namespace {

// Scores. It takes much more to show that the pulse has moved than that it has not.
constexpr double enough_to_stay = 6;
constexpr double enough_to_move = 9;
constexpr double beyond_doubt = 12;

constexpr Seconds home_reach = 0.009;
constexpr Seconds least_jump = 0.008;
constexpr std::size_t shortest_excursion = 3;  // Windows.

struct Window {
  Comb comb;
  bool moved = false;
};

/// Triplets and dotted notes make a pulse of their own without leaving the tempo.
bool is_cross_rhythm(double ratio) {
  return std::ranges::any_of(std::array{2.0 / 3, 3.0 / 4, 4.0 / 3, 3.0 / 2},
                             [&](double simple) { return std::abs(ratio / simple - 1) < 0.006; });
}

/// The best comb at any tempo within half an octave.
Comb best_at_any_tempo(std::span<const Onset> onsets, Seconds middle, const Pulse& pulse) {
  const double step = 1.5 * tooth_reach / (window_beats * pulse.beat());
  Comb best;
  for (double ratio = 0.7; ratio < 1.42; ratio *= 1 + step) {
    const Comb comb = Fold(onsets, middle, pulse.comb.spacing * ratio).best();
    if (comb.score > best.score) best = comb;
  }
  return best_comb_near(onsets, middle, best.spacing, step / 4, 3);
}

/// Moves a comb onto the weighted mean of the onsets at its teeth, and its origin to their middle.
Comb centred(Comb comb, std::span<const Onset> onsets) {
  for (int pass = 0; pass < 3; ++pass) {
    double sum = 1e-9;
    Seconds miss = 0;
    Seconds time = 0;
    for (const Onset& onset : onsets) {
      const Seconds off = comb.miss(onset.time);
      const double near = std::max(0.0, 1 - off * off / (tooth_reach * tooth_reach));
      const double weight = onset.weight * onset.weight * near * near;
      sum += weight;
      miss += weight * off;
      time += weight * (onset.time - comb.origin);
    }
    comb.origin += comb.tooth_near(comb.origin + time / sum) * comb.spacing + miss / sum;
  }
  return comb;
}

std::optional<Window> look(std::span<const Onset> onsets, Seconds middle, const Pulse& pulse) {
  const Fold fold(onsets, middle - pulse.comb.miss(middle), pulse.comb.spacing);
  const Comb home = fold.best(home_reach);
  Comb away = fold.best();
  if (away.score < beyond_doubt && home.score < enough_to_stay * 1.5) {
    const Comb other = best_at_any_tempo(onsets, middle, pulse);
    if (other.score > 1.15 * away.score && !is_cross_rhythm(other.spacing / home.spacing)) away = other;
  }
  if (away.score >= enough_to_move && home.score < 0.5 * away.score)
    return Window{centred(away, onsets), true};
  if (home.score >= enough_to_stay) return Window{centred(home, onsets), false};
  return std::nullopt;
}

/// The teeth from one comb's origin to a later one's, if the tempo passes evenly between theirs.
double teeth_between(const Comb& earlier, const Comb& later) {
  return 2 * (later.origin - earlier.origin) / (earlier.spacing + later.spacing);
}

bool follows(const Comb& earlier, const Comb& later) {
  const double teeth = teeth_between(earlier, later);
  return std::abs(teeth - std::round(teeth)) * later.spacing < least_jump &&
         std::abs(later.spacing / earlier.spacing - 1) < 0.03;
}

/// A fill or an effect can look like a moved pulse for a moment. A real one is seen in window after window.
std::vector<Comb> confirmed(const std::vector<std::optional<Window>>& windows) {
  std::vector<Comb> combs;
  std::vector<Window> run;
  const auto close_run = [&] {
    for (const Window& window : run) {
      if (!window.moved || run.size() >= shortest_excursion) combs.push_back(window.comb);
    }
    run.clear();
  };
  for (const std::optional<Window>& window : windows) {
    if (!window || (!run.empty() && !follows(run.back().comb, window->comb))) close_run();
    if (window) run.push_back(*window);
  }
  close_run();
  return combs;
}

}  // namespace

std::vector<Sighting> follow_pulse(const Features& features, const Pulse& pulse) {
  const Seconds half = window_beats * pulse.beat() / 2;
  std::vector<std::optional<Window>> windows;
  for (Seconds middle = 0; middle < features.duration; middle += window_stride * pulse.beat()) {
    windows.push_back(look(features.between(middle - half, middle + half), middle, pulse));
  }
  std::vector<Sighting> sightings;
  for (const Comb& comb : confirmed(windows)) {
    if (sightings.empty()) {
      sightings.push_back({.comb = comb, .tooth = pulse.comb.tooth_near(comb.origin)});
    } else if (const Sighting& last = sightings.back(); comb.origin - last.time() > comb.spacing / 2) {
      sightings.push_back({.comb = comb,
                           .tooth = last.tooth + std::round(teeth_between(last.comb, comb)),
                           .unbroken = follows(last.comb, comb)});
    }
  }
  return sightings;
}

}  // namespace sengoku::audio
