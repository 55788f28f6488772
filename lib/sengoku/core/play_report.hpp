// All that `replay` has to say of one log.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sengoku/core/game.hpp"
#include "sengoku/core/record.hpp"
#include "sengoku/core/song.hpp"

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

enum class FrameSource { recorded, stamped, simulated };

struct PlayReport {
  std::string file;
  std::string chart_file;
  std::shared_ptr<const GameFile> game;
  std::shared_ptr<const Song> song;
  FrameSource source = FrameSource::stamped;
  double fps = 0;  ///< Of simulated frames.
  Seconds calibration = 0;
  Result result;
  std::vector<std::string> warnings;  ///< What makes the figures doubtful.
  std::vector<std::string> failed_gates;
  std::vector<TraceEvent> trace;  ///< If asked for.
  Timeline timeline;              ///< If asked for.

  const Rules& rules() const { return game->settings.rules; }
};

}  // namespace sengoku
