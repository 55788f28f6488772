// A simulated player's inputs.
#pragma once

#include <span>
#include <vector>

#include "sengoku/game/chart.hpp"
#include "sengoku/game/input.hpp"
#include "sengoku/game/settings.hpp"
#include "sengoku/players/models.hpp"
#include "sengoku/players/random.hpp"

namespace sengoku {

/// For each note: the notes a second over the two seconds that end with it.
std::vector<double> densities(std::span<const TimedNote> notes);

/// One player on one chart, with all that is the same in each play worked out.
class Performer {
public:
  Performer(std::span<const TimedNote> notes, const Player& player, const Rules& rules = {});

  /// In time order, on the music's own time. A hold that is let go early gets a release somewhere along its
  /// length. The others are released near their ends if the game grades that, and are otherwise held out.
  std::vector<Input> perform(Random random) const;

private:
  struct Task {
    TimedNote note;
    Seconds spread = 0;
    double skips = 0;
  };

  Player player_;
  bool releases_;
  std::vector<Task> tasks_;
};

inline std::vector<Input> perform(std::span<const TimedNote> notes, const Player& player = {},
                                  Random random = Random(0), const Rules& rules = {}) {
  return Performer(notes, player, rules).perform(random);
}

}  // namespace sengoku
