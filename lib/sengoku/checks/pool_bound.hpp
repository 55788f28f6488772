// The most bodies that any play can want, proved rather than sampled: bodies are freed before they are
// claimed, so it is the largest overlap of the notes' spans.
#pragma once

#include <span>

#include "sengoku/checks/chart_report.hpp"
#include "sengoku/game/log.hpp"

namespace sengoku {

/// The settings of the player who keeps bodies longest.
Settings most_calibrated(const Settings& settings);

/// The last moment at which a missed note wants a body.
Seconds missed_until(const Settings& settings, const TimedNote& note);

/// Of a note that is missed or, if that takes longer, held to its end.
Interval worst_span(const Settings& settings, const TimedNote& note);

/// Of a note that is hit on time and held to its end.
Interval flawless_span(const Settings& settings, const TimedNote& note);

/// For every player calibrated up to `rules.maxCalibrationSeconds`, in n log n.
PoolBound pool_bound(std::span<const TimedNote> notes, const Settings& settings);

/// A play that reaches the bound in all eight pools, provided that no notes overlap. Where a knock-out can
/// end the duel, by the settings or because the player `can_fall` in the game itself, it misses as few notes
/// as it can, and reaches it in the first pool to starve.
Log witness(std::span<const TimedNote> notes, const Settings& settings, const PoolBound& bound,
            bool can_fall = false);

}  // namespace sengoku
