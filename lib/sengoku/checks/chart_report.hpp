// All that `validate` has to say of one chart.
#pragma once

#include <algorithm>
#include <memory>
#include <string>
#include <vector>

#include "sengoku/audio/track.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// The most that any play can want of each pool.
struct PoolBound {
  std::vector<Interval> spans;  ///< For each note: the song times at which it can want a body.
  std::vector<int> wanted;      ///< For each note: of its pool, as its own span opens.
  PerPool<int> demand;
  PerPool<NoteId> peak;  ///< The first note at which the demand is reached.

  bool starves(const HighwaySettings& highway) const {
    return std::ranges::max(demand.taps) > highway.tap_slots ||
           std::ranges::max(demand.holds) > highway.hold_slots;
  }
};

enum class AudioCheck { measured, unreadable, skipped, no_track };

struct ChartReport {
  std::string file;
  std::string difficulty;  ///< Of an editor's file.
  int difficulty_number = 0;
  std::optional<Finding> refusal;  ///< Why this difficulty cannot be read. Nothing below is set then.
  std::shared_ptr<const GameFile> game;
  std::shared_ptr<const Song> song;
  std::vector<Finding> findings;
  std::optional<PoolBound> bound;  ///< Empty for a chart with no tempo to place it by.
  AudioCheck audio = AudioCheck::no_track;
  std::shared_ptr<const TrackFacts> track;  ///< If it was measured.

  std::size_t count(Severity severity) const {
    return std::count_if(findings.begin(), findings.end(),
                         [=](const Finding& each) { return each.severity == severity; });
  }
};

}  // namespace sengoku
