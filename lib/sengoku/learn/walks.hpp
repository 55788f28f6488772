// Seeded random duels, by players and machines that do what people seldom do.
#pragma once

#include "sengoku/learn/script.hpp"

namespace sengoku {

struct Walk {
  std::uint64_t seed = 0;
  Seconds from = 0;  ///< About when the notes start.
  Seconds length = 8;
  double mischief = 0.5;     ///< The share of notes that are not simply played well.
  bool rough = false;        ///< With hitches, pauses, and audio that is missing, stale or jumping.
  bool fills_pools = false;  ///< It ends on full pools, and not in mid-duel.
};

/// `aim` is the game as far as it is known, which lets the player hit what it means to.
Trial walk(const Venue& venue, const Settings& aim, const Walk& plan, const std::string& name);

/// Short walks all over the stage: from its count-in, and across the start of each section.
std::vector<Trial> short_walks(const Venue& venue, const Settings& aim, std::uint64_t seed,
                               std::size_t count);

/// Walks through much of the stage by a player who lasts, each cut off at another point.
std::vector<Trial> long_walks(const Venue& venue, const Settings& aim, std::uint64_t seed, std::size_t count);

}  // namespace sengoku
