// Runs the game's own Lua through the project's driver.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/game.hpp"
#include "sengoku/game/input.hpp"
#include "sengoku/game/record.hpp"

namespace sengoku {

class Interpreter;

/// One duel for the game to play.
struct GameDuel {
  std::string stage;            ///< Its id.
  std::span<const Note> notes;  ///< In chart order.
  Seconds calibration = 0;
  std::optional<Seconds> begins_at;  ///< The wall time at which it begins, if not on its first frame.
  std::span<const Frame> frames;
  std::span<const Input> inputs;  ///< By time.
  std::string name;               ///< What an error calls it, such as the log's file.
};

/// What the game made of a duel.
struct GameRun {
  Record record;                    ///< With its judgements in chart order. Its positions mean nothing.
  std::vector<Seconds> song_times;  ///< One for each frame that ran.
  bool ended = false;               ///< The game ended the duel, on the last of those frames.
};

/// Every call starts from freshly loaded modules. Safe to use from several threads.
/// A fault in the Lua, or a result of the wrong shape, throws `Error`.
class Driver {
public:
  /// `file` is the driver's, as messages name it.
  Driver(std::string file, std::shared_ptr<const Interpreter> interpreter);
  ~Driver();

  const std::string& file() const { return file_; }

  /// Nothing if the driver has no `stages`.
  std::optional<std::vector<Stage>> stages() const;

  /// The game's own notes, in chart order. Nothing if the driver has no `chart`.
  std::optional<std::vector<Note>> chart(const std::string& stage) const;

  GameRun play(const GameDuel& duel) const;

  /// How long before song time 0 the game's duel begins: its count-in, or 0. Measured once for each stage.
  Seconds lead_in(const std::string& stage) const;

private:
  struct LeadIns;

  std::string file_;
  std::shared_ptr<const Interpreter> interpreter_;
  std::unique_ptr<LeadIns> lead_ins_;
};

/// Frames for a log that has none. Their wall time is the song's time, so the log's inputs are used as they
/// are.
struct MadeUpDuel {
  Seconds begins_at = 0;
  std::vector<Frame> frames;
};

struct FrameRecipe {
  ClockSettings clock;
  Seconds lead_in = 0;        ///< `Driver::lead_in`.
  Seconds until = 0;          ///< The song time at which the last note ends. Frames go on until it is judged.
  std::optional<double> fps;  ///< A steady rate with quantised audio, in place of a frame at each input.
};

/// From the count-in, which has no audio, until the notes and the inputs are over.
MadeUpDuel make_up_frames(const FrameRecipe& recipe, std::span<const Input> inputs);

}  // namespace sengoku
