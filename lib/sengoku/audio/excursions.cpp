#include "sengoku/audio/excursions.hpp"

#include <optional>
#include <tuple>

#include "sengoku/audio/pattern.hpp"
#include "sengoku/audio/profile.hpp"

namespace sengoku::audio {
namespace {

constexpr int fine_slices = 16;  // Of a tooth.
constexpr int blur = 3;          // Slices.
constexpr std::size_t shortest_run = 3;
constexpr Seconds least_drift = 0.010;
constexpr Seconds most_change = 0.030;  // From one beat to the next.
constexpr Seconds beat_accuracy = 0.004;

// Likenesses to the usual beat.
constexpr float near_copy = 0.6F;
constexpr float exact_copy = 0.93F;

/// The track's usual beat, by its levels and by its onsets.
class UsualBeat {
public:
  UsualBeat(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings)
      : teeth_(pulse.teeth), onsets_({}, teeth_) {
    Profile whole(teeth_, fine_slices);
    std::vector<Hit> hits;
    for (const Sighting& sighting : sightings) {
      whole.add(features, sighting, window_stride * teeth_);
      std::ranges::copy(hits_around(features, sighting, window_stride * teeth_), std::back_inserter(hits));
    }
    unit_ = whole.mean();
    shape_ = whole.shape(unit_, blur);
    onsets_ = Pattern(hits, teeth_);
  }

  /// How late the beat around a place is, if it is plainly the usual one, and plainly not where it belongs.
  std::optional<Seconds> lateness(const Features& features, const Sighting& place) const {
    Profile profile(teeth_, fine_slices);
    profile.add(features, place, teeth_);
    const Likeness likeness(shape_, profile.shape(unit_, blur));
    const float in_place = likeness(0);
    if (in_place > exact_copy) return std::nullopt;
    const auto [shift, like] = best_fit(likeness);
    const Seconds spacing = place.comb.spacing;
    const Seconds late = shift * spacing;
    if (std::abs(late) < least_drift || like < near_copy || 1 - in_place < 1.5F * (1 - like))
      return std::nullopt;
    if (like > exact_copy) return late;
    // Syncopation also moves sounds by whole teeth, and a softer drum moves the levels but not the onsets.
    const bool by_teeth =
        std::abs(shift) > 0.5 && std::abs(std::remainder(late, spacing)) < 1.5 * least_drift;
    if (by_teeth || onset_match(features, place, late) <= onset_match(features, place, 0))
      return std::nullopt;
    return late;
  }

private:
  struct Fit {
    double shift = 0;  ///< In teeth.
    float like = 0;
  };

  Fit best_fit(const Likeness& at) const {
    int best = 0;
    float like = at(0);
    // Every second shift, which the blur cannot slip between, and then the neighbours.
    const auto consider = [&](int shift) {
      if (const float here = at(shift); here > like) std::tie(best, like) = std::pair(shift, here);
    };
    for (int shift = -teeth_ * fine_slices / 2; shift < teeth_ * fine_slices / 2; shift += 2) consider(shift);
    for (const int shift : {best - 1, best + 1}) consider(shift);
    const double between =
        (at(best + 1) - at(best - 1)) / (2 * (2 * like - at(best - 1) - at(best + 1)) + 1e-9);
    return {.shift = (best + std::clamp(between, -0.5, 0.5)) / fine_slices, .like = like};
  }

  float onset_match(const Features& features, Sighting place, Seconds late) const {
    place.comb.origin += late;
    const Match match = onsets_.match(hits_around(features, place, teeth_));
    const double slack = beat_accuracy / place.comb.spacing;
    return std::max({match.at(-slack), match.at(0), match.at(slack)});
  }

  int teeth_;
  Levels unit_{};
  Shape shape_;
  Pattern onsets_;
};

Seconds furthest(std::span<const Drift> drift) {
  Seconds most = 0;
  for (const Drift& point : drift) most = std::max(most, std::abs(point.drift));
  return most;
}

/// Replaces the points beside the run, unless those around it already show as much.
void merge(std::span<const Drift> run, Seconds beat, std::vector<Drift>& drift) {
  if (run.size() < shortest_run) return;
  const auto at = [&](Seconds time) { return std::ranges::lower_bound(drift, time, {}, &Drift::time); };
  const Seconds from = run.front().time;
  const Seconds to = run.back().time;
  const Seconds reach = window_beats * beat / 2;
  if (furthest(run) < furthest({at(from - reach), at(to + reach)}) + beat_accuracy) return;
  drift.insert(drift.erase(at(from - beat / 2), at(to + beat / 2)), run.begin(), run.end());
}

}  // namespace

void add_excursions(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings,
                    std::vector<Drift>& drift) {
  const UsualBeat usual(features, pulse, sightings);
  std::vector<Drift> run;
  const double first = pulse.comb.tooth_near(pulse.beat());
  for (int count = 0; (count + 1.5) * pulse.beat() < features.duration; ++count) {
    const double tooth = first + count * pulse.teeth;
    const Seconds time = pulse.comb.origin + tooth * pulse.comb.spacing;
    const std::optional<Seconds> late =
        usual.lateness(features, {.comb = {.origin = time, .spacing = pulse.comb.spacing}, .tooth = tooth});
    if (!run.empty() && (!late || std::abs(*late - run.back().drift) > most_change)) {
      merge(run, pulse.beat(), drift);
      run.clear();
    }
    if (late) run.push_back({.time = time, .drift = *late});
  }
  merge(run, pulse.beat(), drift);
}

}  // namespace sengoku::audio
