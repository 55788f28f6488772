// The game itself, for the checks that can ask it in place of the model.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sengoku/game/input.hpp"
#include "sengoku/game/record.hpp"
#include "sengoku/game/song.hpp"

namespace sengoku {

/// Plays duels on one stage. Throws `Error` for a fault in the game's Lua.
class RealGame {
public:
  struct Trial {
    std::span<const Note> notes;
    std::span<const Input> inputs;  ///< In song time.
    Seconds until = 0;
    double fps = 0;
    Seconds calibration = 0;
  };

  struct Played {
    Record record;
    Seconds ended_at = never;  ///< If the game ended the duel.
  };

  virtual ~RealGame() = default;
  virtual Seconds count_in() const = 0;
  virtual Played play(const Trial& trial) const = 0;
};

/// One of the game's totals, such as "duel.outcome". Null unless it is stated, and as that type.
template <class T>
const T* total_in(const Record& record, std::string_view key) {
  const Fact* fact = record.find(key);
  return fact != nullptr ? std::get_if<T>(&fact->value) : nullptr;
}

/// What the game makes of a flawless player.
struct GameAutoplay {
  struct Flaw {
    NoteId note = 0;
    std::string what;  ///< "misses it".
  };

  std::vector<Flaw> flaws;        ///< In chart order.
  std::optional<NoteId> starved;  ///< The first note for which the game's own pool had no body.
  Record whole;                   ///< Of the first duel, the only one that had every note.
};

/// Plays these of the song's notes. Those that a knock-out cuts off are played in further duels.
GameAutoplay autoplay_in(const RealGame& game, const Song& song, const std::vector<NoteId>& notes);

/// Whether a slow player starves the game's own pool on these notes of one pool. Nothing if it does not say.
std::optional<bool> can_starve(const RealGame& game, const Song& song, std::span<const NoteId> notes);

}  // namespace sengoku
