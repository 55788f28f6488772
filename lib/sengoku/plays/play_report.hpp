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
  std::string driver;                   ///< The file through which the game decided; empty if the model did.
  std::string model_only;               ///< Why the game, though it has a driver, did not decide.
  std::vector<std::string> from_model;  ///< With a driver: the keys of the figures that the game left to us.
  std::vector<Figure> figures;          ///< With a driver: the game's own.
  std::vector<std::string> warnings;    ///< What makes the figures doubtful.
  std::vector<std::string> failed_gates;
  std::vector<TraceEvent> trace;  ///< If asked for.
  Timeline timeline;              ///< If asked for.

  const Rules& rules() const { return song->settings.rules; }
};

}  // namespace sengoku
