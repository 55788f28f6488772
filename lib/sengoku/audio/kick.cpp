#include "sengoku/audio/kick.hpp"

#include <numeric>
#include <optional>

#include "sengoku/audio/profile.hpp"

namespace sengoku::audio {
namespace {

/// The levels around any place in a cycle of beats.
class Listener {
public:
  Listener(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings, int beats)
      : pulse_(pulse), profile_(pulse.teeth * beats, slices) {
    for (const Sighting& sighting : sightings) {
      profile_.add(features, sighting, pulse.teeth * std::max(beats, window_stride));
    }
    unit_ = profile_.mean();
  }

  /// The weights are rounded from a logistic fit to generated and real tracks.
  double kick_score(double tooth) const {
    const auto loudness = [&](Band band, double from_ms, double to_ms) {
      return log_level(band, tooth, from_ms, to_ms);
    };
    const double falling_pitch =
        loudness(punch, 0, 35) - loudness(sub, 0, 35) - loudness(punch, 45, 90) + loudness(sub, 45, 90);
    return 4.5 * falling_pitch + 1.4 * low_attack(tooth) + 1.3 * loudness(punch, 0, 25) +
           1.8 * loudness(middle, 0, 10) + 3 * oddness(tooth);
  }

  double low_attack(double tooth) const {
    return log_level(sub, tooth, 0, 10) - log_level(sub, tooth, -13, -3);
  }

  /// Whether two beats start with the same levels. A band that holds next to nothing has no say.
  bool alike(double one, double other) const {
    const Levels first = profile_.mean(one - 0.25, one + 0.75);
    const Levels second = profile_.mean(other - 0.25, other + 0.75);
    float apart = 0;
    float sum = 0;
    for (int band = 0; band < band_count; ++band) {
      apart += std::abs(first[band] - second[band]);
      sum += first[band] + second[band];
    }
    return apart < 0.1F * sum;
  }

  /// Against other places in the same beat, a kick also has more body, and leaves the rest alike.
  double lead_in_beat(double tooth) const {
    return kick_score(tooth) + 2 * log_level(sub, tooth, 0, 90) + 1.5 * std::log(rolling(tooth));
  }

  /// Where the kick starts, if the beat's other teeth are plainly one note repeated. This needs no onset,
  /// which a kick with no click may not have.
  std::optional<double> start_of_odd_tooth() const {
    constexpr double plainly = 4.5;
    std::vector<double> places(pulse_.teeth * slices / 4);
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = 4.0 * static_cast<double>(i) / slices;
    const double odd = std::ranges::max(places, {}, [&](double tooth) { return rolling(tooth); });
    if (rolling(odd) < plainly) return std::nullopt;
    return first_new_sound(odd - 0.75, odd + 0.875);
  }

private:
  static constexpr int slices = 32;  // Of a tooth.
  static constexpr double slice = 1.0 / slices;

  /// Between two stretches of the beat, in the bands up to `top`.
  double difference(double one, double other, double length, Band top) const {
    const Levels first = profile_.mean(one, one + length);
    const Levels second = profile_.mean(other, other + length);
    double sum = 0;
    for (int band = 0; band <= top; ++band)
      sum += std::abs(first[band] - second[band]) / (unit_[band] + 1e-9);
    return sum;
  }

  /// Where the low bands most abruptly stop repeating the tooth before. The first `lead` slices only set the
  /// level to rise from.
  std::optional<double> first_new_sound(double from, double to) const {
    constexpr int lead = 12;              // Slices.
    constexpr Seconds to_speak = 0.0015;  // A low note takes this long to reach half of its level.
    constexpr double least_leap = 5;
    // Two slices at a time: if a beat is a whole number of levels long, one slice may hold none.
    std::vector<double> news(std::lround((to - from) * slices));
    for (int i = 0; i < std::ssize(news); ++i)
      news[i] = difference(from + i * slice, from + i * slice - 1, 2 * slice, punch);
    const auto leap = [&](int i) {
      return (news[i] + news[i + 1]) / (0.1 + std::accumulate(&news[i - lead], &news[i], 0.0) / lead);
    };
    int at = lead;
    for (int i = lead; i + 1 < std::ssize(news); ++i) at = leap(i) > leap(at) ? i : at;
    if (leap(at) < least_leap) return std::nullopt;
    const double half = std::max(news[at], news[at + 1]) / 2;
    if (news[at] < half) ++at;
    const double share = std::clamp((news[at] - half) / (news[at] - news[at - 1] + 1e-9), 0.0, 2.0);
    return from + (at + 1 - share) * slice - to_speak / pulse_.comb.spacing;
  }

  /// How many times more this tooth differs from the others than they do from each other.
  double rolling(double tooth) const {
    constexpr double part = 1.0 / 8;
    std::array<double, 2> sums{0.5, 0.5};
    for (int one = 0; one < pulse_.teeth; ++one) {
      for (int other = one + 1; other < pulse_.teeth; ++other) {
        for (int i = 0; i < 7; ++i)
          sums[one == 0 ? 0 : 1] +=
              difference(tooth + one + i * part, tooth + other + i * part, part, middle);
      }
    }
    return sums[0] / sums[1] * (pulse_.teeth - 2) / 2;
  }

  /// 1 is the band's mean.
  double level(Band band, double from, double to) const {
    return profile_.mean(from, to)[band] / (unit_[band] + 1e-9);
  }

  double log_level(Band band, double tooth, double from_ms, double to_ms) const {
    const double per_ms = 0.001 / pulse_.comb.spacing;
    return std::log(level(band, tooth + from_ms * per_ms, tooth + to_ms * per_ms) + 0.03);
  }

  /// How unlike the beat's other teeth this one is. A rolling bass repeats, and a kick does not.
  double oddness(double tooth) const {
    constexpr int parts = 4;
    double sum = 0;
    for (int part = 0; part < parts; ++part) {
      const auto at = [&](double start) {
        return level(punch, start + 1.0 * part / parts, start + (part + 1.0) / parts);
      };
      for (int other = 1; other < pulse_.teeth; ++other) sum += std::abs(at(tooth) - at(tooth + other));
    }
    return sum / parts / (pulse_.teeth - 1);
  }

  Pulse pulse_;
  Profile profile_;
  Levels unit_{};
};

/// An onset, of the kick or of the off-beat, is more exact than the rise in level at `start`.
double onset_for(double start, const Pulse& pulse, const Groove& groove) {
  if (const std::optional<double> own = groove.landmark_near(start, 0.007)) return *own;
  // A click may come before the kick's body. An onset that only the tooth before shares is the bass's end.
  constexpr Seconds lead = 0.012;
  const std::optional<double> click = groove.landmark_near(start - lead / pulse.comb.spacing, lead);
  if (click && (groove.landmark_near(*click + 1, 0.005) || !groove.landmark_near(*click - 1, 0.005)))
    return *click;
  const double half = pulse.teeth / 2.0;
  return groove.landmark_near(start + half, 0.003).value_or(start + half) - half;
}

}  // namespace

Kick find_kick(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings,
               const Groove& groove) {
  const Listener listener(features, pulse, sightings, 1);
  const double half = pulse.teeth / 2.0;
  if (const std::optional<double> start = listener.start_of_odd_tooth())
    return {.tooth = onset_for(*start, pulse, groove), .clear = true};
  // If the low end starts with no onset, the off-beat says where it is.
  std::vector<double> candidates = groove.landmarks();
  for (const double landmark : groove.landmarks()) {
    if (!groove.landmark_near(landmark + half, 0.012) && listener.low_attack(landmark + half) > 0.2)
      candidates.push_back(landmark + half);
  }
  const auto score = [&](double tooth) {
    return listener.lead_in_beat(tooth) +
           1.5 * std::log(groove.density(tooth) + groove.density(tooth + half) + 0.05);
  };
  if (candidates.empty()) return {};
  constexpr double clear_lead = 5;
  const double kick = std::ranges::max(candidates, {}, score);
  return {.tooth = kick, .clear = score(kick) - score(kick + half) > clear_lead};
}

std::vector<double> kick_scores(const Features& features, const Pulse& pulse,
                                std::span<const Sighting> sightings, double first_tooth, int count) {
  const Listener listener(features, pulse, sightings, count);
  std::vector<double> scores(count);
  for (int beat = 0; beat < count; ++beat) {
    // The score looks at a few milliseconds, where copies of one click differ by how the levels fall on them.
    const double tooth = first_tooth + beat * pulse.teeth;
    scores[beat] = listener.kick_score(listener.alike(first_tooth, tooth) ? first_tooth : tooth);
  }
  return scores;
}

}  // namespace sengoku::audio
