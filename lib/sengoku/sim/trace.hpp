// What watching a play gives.
#pragma once

#include "sengoku/game/result.hpp"

namespace sengoku {

/// A bus event, or a snap of the clock.
struct TraceEvent {
  std::size_t frame = 0;  ///< From 0.
  Seconds song_time = 0;
  std::string_view topic;
  std::optional<NoteId> note;
  std::optional<Seconds> jump;  ///< Of a snap.
};

/// A play in equal steps of song time, each keeping the extremes of its frames.
struct Timeline {
  struct Step {
    std::size_t frames = 0;
    PerPool<int> wanted;
    Seconds least_error = never;  ///< Song time less each fresh audio sample; before the jump, on a snap.
    Seconds most_error = -never;
    std::size_t snaps = 0;
    double player_health = 0;
    double rival_health = 0;
  };

  Seconds start = 0;
  Seconds step = 1;
  std::vector<Step> steps;
};

}  // namespace sengoku
