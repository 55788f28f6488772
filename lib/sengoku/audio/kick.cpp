#include "sengoku/audio/kick.hpp"

#include <algorithm>

namespace sengoku::audio {
namespace {

constexpr int slices = 4;  // Of a tooth.

/// The mean levels through one cycle of teeth.
using Profile = std::vector<Levels>;

int wrapped(double tooth, int teeth) { return static_cast<int>(tooth - teeth * std::floor(tooth / teeth)); }

/// Over `span` teeth around a sighting.
Profile profile_at(const Features& features, const Sighting& sighting, int teeth, int span) {
  Profile profile(teeth * slices);
  const double steps = sighting.comb.spacing / slices / features.level_step;
  const double origin = sighting.time() / features.level_step + 0.5;
  const auto index = [&](int slice) {
    return std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(origin + slice * steps), 0,
                                      std::ssize(features.levels));
  };
  int at = wrapped(sighting.tooth - span / 2, teeth) * slices;
  for (int slice = -(span / 2) * slices, end = slice + span * slices; slice < end; ++slice) {
    const std::ptrdiff_t from = index(slice);
    const std::ptrdiff_t to = index(slice + 1);
    for (std::ptrdiff_t i = from; i < to; ++i) {
      const float share = 1 / static_cast<float>(to - from);
      for (int band = 0; band < band_count; ++band) profile[at][band] += share * features.levels[i][band];
    }
    if (++at == teeth * slices) at = 0;
  }
  return profile;
}

Levels mean_of(const Profile& profile) {
  Levels mean{};
  for (const Levels& levels : profile) {
    for (int band = 0; band < band_count; ++band)
      mean[band] += levels[band] / static_cast<float>(profile.size());
  }
  return mean;
}

Profile sum_of(std::span<const Profile> profiles) {
  Profile sum(profiles.front().size());
  for (const Profile& profile : profiles) {
    for (std::size_t i = 0; i < sum.size(); ++i) {
      for (int band = 0; band < band_count; ++band) sum[i][band] += profile[i][band];
    }
  }
  return sum;
}

/// Leaves only the movement of each band, in units of `scale`.
void normalise(Profile& profile, const Levels& scale) {
  const Levels mean = mean_of(profile);
  for (Levels& levels : profile) {
    for (int band = 0; band < band_count; ++band)
      levels[band] = (levels[band] - mean[band]) / (scale[band] + 1e-20F);
  }
}

/// 1 if `other`, `shift` teeth on, is the same as `one` in shape and size; 0 if they are unrelated.
float likeness(const Profile& one, const Profile& other, int shift) {
  Levels product{};
  Levels squares{};
  for (std::size_t i = 0, j = shift * slices; i < one.size(); ++i, j = j + 1 == one.size() ? 0 : j + 1) {
    for (int band = 0; band < band_count; ++band) {
      product[band] += one[i][band] * other[j][band];
      squares[band] += one[i][band] * one[i][band] + other[j][band] * other[j][band];
    }
  }
  return 2 * (product[0] + product[1] + product[2] + product[3]) /
         (squares[0] + squares[1] + squares[2] + squares[3] + 1e-20F);
}

/// The profile that most others are like, whatever their shift.
const Profile& most_typical(const std::vector<Profile>& profiles, int teeth) {
  const std::size_t stride = profiles.size() / 32 + 1;
  const Profile* best = &profiles.front();
  float best_sum = 0;
  for (std::size_t i = 0; i < profiles.size(); i += stride) {
    float sum = 0;
    for (std::size_t j = 0; j < profiles.size(); j += stride) {
      float most = 0;
      for (int shift = 0; shift < teeth; ++shift)
        most = std::max(most, likeness(profiles[i], profiles[j], shift));
      sum += most * most;
    }
    if (sum <= best_sum) continue;
    best = &profiles[i];
    best_sum = sum;
  }
  return *best;
}

}  // namespace

void recount_slips(const Features& features, int teeth, std::span<Sighting> sightings) {
  std::vector<Profile> profiles;
  for (const Sighting& sighting : sightings)
    profiles.push_back(profile_at(features, sighting, teeth, window_beats * teeth));
  Levels scale = mean_of(sum_of(profiles));
  for (Profile& profile : profiles) normalise(profile, scale);
  for (Profile& profile : profiles)
    for (auto& l : profile)
      for (auto& v : l) v *= static_cast<float>(profiles.size());
  const Profile& typical = most_typical(profiles, teeth);

  // The likeliest shift for each sighting, by Viterbi.
  std::vector<std::array<int, 4>> came_from(sightings.size());
  std::array<float, 4> total{};
  for (std::size_t i = 0; i < sightings.size(); ++i) {
    const auto leader =
        static_cast<int>(std::max_element(total.begin(), total.begin() + teeth) - total.begin());
    const float after_slip = total[leader] - (sightings[i].unbroken ? 1.5F : 0.1F);
    for (int shift = 0; shift < teeth; ++shift) {
      const float like = likeness(typical, profiles[i], shift);
      came_from[i][shift] = after_slip > total[shift] ? leader : shift;
      total[shift] = std::max(after_slip, total[shift]) + std::max(0.0F, like - 0.8F) * 5 + 0.03F * like;
    }
  }
  auto shift = static_cast<int>(std::max_element(total.begin(), total.begin() + teeth) - total.begin());
  int correction = shift;
  for (std::size_t i = sightings.size(); i-- > 0;) {
    sightings[i].tooth -= correction;
    const int before = came_from[i][shift];
    correction += wrapped(before - shift + teeth / 2, teeth) - teeth / 2;
    shift = before;
  }
}

Kick find_kick(const Features& features, int teeth, std::span<const Sighting> sightings) {
  std::vector<Profile> profiles;
  for (const Sighting& sighting : sightings)
    profiles.push_back(profile_at(features, sighting, teeth, std::max(teeth, 8)));
  Profile profile = sum_of(profiles);
  const Levels mean = mean_of(profile);
  normalise(profile, mean);
  Kick kick;
  float best = -1e9;
  for (int tooth = 0; tooth < teeth; ++tooth) {
    const Levels& before = profile[(tooth * slices + profile.size() - 1) % profile.size()];
    const Levels& first = profile[tooth * slices];
    const Levels& second = profile[tooth * slices + 1];
    const float score =
        first[punch] - before[punch] + second[sub] - before[sub] + first[middle] - before[middle];
    if (score <= best) continue;
    best = score;
    kick.tooth = tooth;
  }
  if (teeth % 2 == 0 && likeness(profile, profile, teeth / 2) > 0.9) kick.count = 2;
  return kick;
}

}  // namespace sengoku::audio
