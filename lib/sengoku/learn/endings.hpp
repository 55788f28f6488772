// Each way in which a duel can end, and the longest combo that it allows.
#pragma once

#include "sengoku/learn/edges.hpp"

namespace sengoku {

/// The least that wins and the least that loses, found by asking the game; with `close_calls`, also narrow
/// wins, ties and double knock-outs. `rules` aim the presses. They have all run.
std::vector<Trial> endings(const Venue& venue, const Rules& rules, const RunTrials& run, bool close_calls);

/// As many notes as the rival survives, in whichever window hurts it least, and then a miss and more hits.
Trial longest_combo(std::span<const Venue> venues, const Rules& rules, const RunTrials& run);

/// A hit in each window and then a miss, each cut off at once, which show what each is worth. Not yet run.
std::vector<Trial> single_blows(const Venue& venue, const Rules& rules);

}  // namespace sengoku
