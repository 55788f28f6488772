// The game's topics. Their names are documented; the fields of their payloads are ours.
#pragma once

#include <array>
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
};

struct HoldEnd {
  static constexpr std::string_view topic = "hold.end";
  NoteId id = 0;
  Lane lane = 1;
  bool completed = false;
};

struct HighwayCorridor {
  static constexpr std::string_view topic = "highway.corridor";
  Corridor corridor;
};

}  // namespace sengoku
