#include "sengoku/audio/slips.hpp"

#include "sengoku/audio/profile.hpp"
#include "sengoku/audio/typical.hpp"

namespace sengoku::audio {
namespace {

constexpr int slices = 8;  // Of a tooth. Each overlaps the next by half.
constexpr int slack = 2;   // Slices: the comb may be on another instrument in each window.
constexpr int most_teeth = 4;

/// For each shift of a shape by whole teeth.
using Scores = std::array<float, most_teeth>;

/// Each band is in units of its mean level in the whole track, so a quiet passage has a small shape.
std::vector<Shape> shapes_of(const Features& features, int teeth, std::span<const Sighting> sightings) {
  Profile whole(teeth, 1);
  for (const Sighting& sighting : sightings) whole.add(features, sighting, teeth);
  const Levels unit = whole.mean();
  std::vector<Shape> shapes;
  for (const Sighting& sighting : sightings) {
    Profile profile(teeth, slices);
    profile.add(features, sighting, window_beats / 2 * teeth);
    shapes.push_back(profile.shape(unit, 2));
  }
  return shapes;
}

Scores likeness_by_shift(const Shape& one, const Shape& other, int teeth) {
  const Likeness likeness(one, other);
  Scores scores{};
  for (int shift = 0; shift < teeth; ++shift) {
    for (int slice = shift * slices - slack; slice <= shift * slices + slack; ++slice) {
      scores[shift] = std::max(scores[shift], likeness(slice));
    }
  }
  return scores;
}

/// Only a near copy of the typical beat, at one shift alone, is real evidence: another rhythm may resemble it
/// by chance. Plain resemblance counts for a little, and mere resemblance only breaks ties.
Scores evidence_from(Scores like) {
  Scores ranked = like;
  std::ranges::sort(ranked, std::greater{});
  const float bar = std::max(0.8F, ranked[1] + 0.1F);
  const float lower_bar = std::max(0.45F, ranked[1] + 0.2F);
  for (float& score : like)
    score = 5 * std::max(0.0F, score - bar) + 0.03F * std::max(0.0F, score - lower_bar) + 0.003F * score;
  return like;
}

/// How much evidence it takes to count teeth anew at a sighting: little where the beat has moved anyway,
/// since it may as well have moved a tooth further, and less after a break than in the middle of a phrase.
float cost_of_slip(std::span<const Sighting> sightings, std::size_t at, const Pulse& pulse) {
  constexpr std::size_t lasting = 7;  // Sightings.
  constexpr Seconds least_jump = 0.010;
  if (sightings[at].jumped) return 0.01F;
  if (at < lasting || at + lasting > sightings.size()) return 1.5F;
  const auto usual_lateness = [&](std::size_t first) {
    std::array<Seconds, lasting> late{};
    for (std::size_t i = 0; i < lasting; ++i) late[i] = sightings[first + i].lateness(pulse.comb);
    std::ranges::sort(late);
    return late[lasting / 2];
  };
  if (std::abs(usual_lateness(at) - usual_lateness(at - lasting)) > least_jump) return 0.04F;
  return sightings[at].time() - sightings[at - 1].time() > window_beats * pulse.beat() ? 0.75F : 1.5F;
}

/// The shift of each sighting that has most evidence, less a cost for each change, by Viterbi's method.
std::vector<int> likeliest_shifts(const std::vector<Shape>& shapes, const Pulse& pulse,
                                  std::span<const Sighting> sightings) {
  const int teeth = pulse.teeth;
  const Shape& typical = most_typical(shapes, [&](const Shape& one, const Shape& other) {
    return std::ranges::max(likeness_by_shift(one, other, teeth));
  });
  std::vector<std::array<int, most_teeth>> came_from(shapes.size());
  Scores total{};
  int leader = 0;
  for (std::size_t i = 0; i < shapes.size(); ++i) {
    const float after_slip = total[leader] - cost_of_slip(sightings, i, pulse);
    const Scores evidence = evidence_from(likeness_by_shift(typical, shapes[i], teeth));
    for (int shift = 0; shift < teeth; ++shift) {
      came_from[i][shift] = after_slip > total[shift] ? leader : shift;
      total[shift] = std::max(after_slip, total[shift]) + evidence[shift];
    }
    leader = static_cast<int>(std::max_element(total.begin(), total.begin() + teeth) - total.begin());
  }
  std::vector<int> shifts(shapes.size(), leader);
  for (std::size_t i = shapes.size() - 1; i > 0; --i) shifts[i - 1] = came_from[i][shifts[i]];
  return shifts;
}

}  // namespace

void recount_slips(const Features& features, const Pulse& pulse, std::span<Sighting> sightings) {
  const int teeth = pulse.teeth;
  const std::vector<int> shifts = likeliest_shifts(shapes_of(features, teeth, sightings), pulse, sightings);
  double slipped = 0;
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    slipped += std::remainder(shifts[i] - shifts[0] - slipped, teeth);
    sightings[i].tooth -= slipped;
  }
}

}  // namespace sengoku::audio
