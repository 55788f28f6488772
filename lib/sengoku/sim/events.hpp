// The bus's topics. The first seven names are documented; the rest, and every payload's fields, are ours. A
// `time` is the song time of the frame on which the thing happened.
#pragma once

#include <string_view>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/settings.hpp"

namespace sengoku {

struct DuelBegin {
  static constexpr std::string_view topic = "duel.begin";
  std::size_t notes = 0;  ///< How many spawns follow.
};

/// Notes are spawned in chart order, numbered from 0.
struct NoteSpawn {
  static constexpr std::string_view topic = "note.spawn";
  NoteId id = 0;
  TimedNote note;
};

struct Hit {
  NoteId id = 0;
  Lane lane = 1;
  int window = 0;      ///< An index into `Rules::windows`.
  Seconds offset = 0;  ///< Positive is late.
  Seconds time = 0;
};

struct NoteHit : Hit {
  static constexpr std::string_view topic = "note.hit";
};

struct HoldBegin : Hit {
  static constexpr std::string_view topic = "hold.begin";
};

struct NoteMiss {
  static constexpr std::string_view topic = "note.miss";
  NoteId id = 0;
  Lane lane = 1;
  Seconds deadline = 0;  ///< The song time after which it was a miss.
  bool burned = false;   ///< By a press outside the windows.
  Seconds time = 0;
};

struct HoldEnd {
  static constexpr std::string_view topic = "hold.end";
  NoteId id = 0;
  Lane lane = 1;
  bool completed = false;
  int window = 0;      ///< Of a completed hold's end, on the windows times `Rules::release_scale`.
  Seconds offset = 0;  ///< From the note's end.
  Hit head;            ///< As it is judged in the end, if the hold is completed.
  Seconds time = 0;
};

struct HighwayCorridor {
  static constexpr std::string_view topic = "highway.corridor";
  Corridor corridor;
};

struct HoldEvent {
  NoteId id = 0;
  Lane lane = 1;
  Seconds offset = 0;  ///< From the note's end.
  Seconds time = 0;
};

struct HoldTick : HoldEvent {
  static constexpr std::string_view topic = "hold.tick";
};

/// The key came up. A `hold.end` follows at once, unless the hold may be regrabbed.
struct HoldRelease : HoldEvent {
  static constexpr std::string_view topic = "hold.release";
};

struct HoldRegrab : HoldEvent {
  static constexpr std::string_view topic = "hold.regrab";
};

struct IdlePress {
  Lane lane = 1;
  Seconds time = 0;
  Seconds judged_at = 0;  ///< With the calibration.
};

/// It found no note.
struct StrayPress : IdlePress {
  static constexpr std::string_view topic = "input.stray";
};

/// The lane's second in one frame.
struct LostPress : IdlePress {
  static constexpr std::string_view topic = "input.lost";
};

struct DuelPause {
  static constexpr std::string_view topic = "duel.pause";
  Seconds time = 0;
};

struct DuelResume {
  static constexpr std::string_view topic = "duel.resume";
  Seconds time = 0;
};

}  // namespace sengoku
