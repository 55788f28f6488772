#include "sengoku/audio/kick.hpp"

#include "sengoku/audio/profile.hpp"

namespace sengoku::audio {
namespace {

/// The levels around any place in a cycle of beats.
class Listener {
public:
  Listener(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings, int beats)
      : pulse_(pulse), profile_(pulse.teeth * beats, 32) {
    for (const Sighting& sighting : sightings) {
      profile_.add(features, sighting, pulse.teeth * std::max(beats, window_stride));
    }
    unit_ = profile_.mean();
  }

  /// The weights are rounded from a logistic fit to generated and real tracks.
  double kick_score(double tooth) const {
    const auto loudness = [&](Band band, double from_ms, double to_ms) {
      const double per_ms = 0.001 / pulse_.comb.spacing;
      return std::log(level(band, tooth + from_ms * per_ms, tooth + to_ms * per_ms) + 0.03);
    };
    const double falling_pitch =
        loudness(punch, 0, 35) - loudness(sub, 0, 35) - loudness(punch, 45, 90) + loudness(sub, 45, 90);
    const double low_attack = loudness(sub, 0, 10) - loudness(sub, -13, -3);
    return 4.5 * falling_pitch + 1.4 * low_attack + 1.3 * loudness(punch, 0, 25) +
           1.8 * loudness(middle, 0, 10) + 3 * oddness(tooth);
  }

private:
  /// 1 is the band's mean.
  double level(Band band, double from, double to) const {
    return profile_.mean(from, to)[band] / (unit_[band] + 1e-9);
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

}  // namespace

double find_kick(const Features& features, const Pulse& pulse, std::span<const Sighting> sightings,
                 const Groove& groove) {
  const Listener listener(features, pulse, sightings, 1);
  const double half = pulse.teeth / 2.0;
  // A kick with no click may have no onset; then the off-beat says where it is.
  std::vector<double> candidates = groove.landmarks();
  for (const double landmark : groove.landmarks()) {
    if (!groove.has_landmark(landmark + half, 0.012)) candidates.push_back(landmark + half);
  }
  const auto score = [&](double tooth) {
    return listener.kick_score(tooth) +
           1.5 * std::log(groove.density(tooth) + groove.density(tooth + half) + 0.05);
  };
  return candidates.empty() ? 0 : std::ranges::max(candidates, {}, score);
}

std::vector<double> kick_scores(const Features& features, const Pulse& pulse,
                                std::span<const Sighting> sightings, double first_tooth, int count) {
  const Listener listener(features, pulse, sightings, count);
  std::vector<double> scores(count);
  for (int beat = 0; beat < count; ++beat)
    scores[beat] = listener.kick_score(first_tooth + beat * pulse.teeth);
  return scores;
}

}  // namespace sengoku::audio
