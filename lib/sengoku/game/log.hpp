// One play, as it was recorded.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/game/settings_table.hpp"

namespace sengoku {

/// An input that names a key. Its lane waits for the game, which is only found through the log's chart.
struct KeyUse {
  std::size_t input = 0;
  std::string key;
  Position position = 0;
};

struct Log {
  std::string chart;       ///< Relative to the log; empty for the chart of the same name beside it.
  std::string stage;       ///< Played on this stage instead of the chart's own.
  std::string difficulty;  ///< Which chart of an editor's file.
  std::optional<Seconds> calibration;
  std::optional<Seconds> begins_at;  ///< The wall time at which the duel began, if not on its first frame.
  std::vector<Frame> frames;         ///< Empty if the log has only inputs.
  bool on_game_clock = false;  ///< A frame that has the game's song time is played at that, not at ours.
  std::vector<Input> inputs;
  std::vector<KeyUse> keys;
  bool in_milliseconds = false;      ///< As the file gave the inputs, which are in seconds here.
  std::optional<Record> observed;    ///< What the game itself decided.
  std::vector<Assignment> settings;  ///< What the game had when it was recorded.

  struct Positions {
    Position chart = 0;
    Position begins_at = 0;
    Position frames = 0;
    Position inputs = 0;
  } positions;
};

/// How to play a log, where that is not as the log says.
struct PlayOptions {
  /// As a frame rate: the game's own.
  static constexpr double game_fps = 0;

  std::string chart;
  std::string stage;
  std::string difficulty;
  std::optional<double> fps;  ///< Simulate frames, for a log that has none.
  std::optional<double> latency_ms;
  std::optional<double> calibration_ms;

  bool operator==(const PlayOptions&) const = default;
};

/// The options win over the log, and the log over the game.
inline Seconds calibration_of(const Settings& settings, const Log& log, const PlayOptions& options) {
  if (options.calibration_ms) return from_ms(*options.calibration_ms);
  return log.calibration.value_or(settings.rules.calibration);
}

inline double frame_rate(double fps, const ClockSettings& clock) {
  return fps == PlayOptions::game_fps ? 1 / clock.frame : fps;
}

}  // namespace sengoku
