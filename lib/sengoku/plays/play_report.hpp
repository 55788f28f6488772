// All that `replay` has to say of one log.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/sim/trace.hpp"

namespace sengoku {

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

  const Rules& rules() const { return song->settings.rules; }
};

}  // namespace sengoku
