// Plays that fill the highway's pools to their last body.
#pragma once

#include "sengoku/learn/edges.hpp"

namespace sengoku {

/// More and more notes at once in one pool, until it starves.
Family slots_family(Lane lane, bool hold);

/// The frame on which one note too many wants a body. `highway` has the slots.
Family approach_family(const HighwaySettings& highway);

/// For each way in which a note can leave: the frame by which its body is free. `highway` has the slots and
/// the approach.
std::vector<Family> freeing_families(const HighwaySettings& highway);

/// Ends a play with every pool exactly full, some time after `from`. A body that was lost earlier starves it.
void end_on_full_pools(Script& script, Seconds from, const HighwaySettings& highway);

/// Each lane's pools filled by notes that are hit, and by notes that are missed.
std::vector<Trial> full_pools(const Venue& venue, const HighwaySettings& highway);

}  // namespace sengoku
