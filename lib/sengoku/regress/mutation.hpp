// Would a suite notice? Each of the model's settings is changed a little, in each direction.
#pragma once

#include <atomic>
#include <map>
#include <mutex>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/regress/test_report.hpp"

namespace sengoku {

struct Mutant {
  Assignment changed;
  std::string change;  ///< "+0.001", "= nearest".
};

/// Without those that would be out of range or could not be meant, and those of a mechanism that is off.
std::vector<Mutant> mutants_of(const Settings& settings);

/// Takes a suite's logs one at a time, in any order and from any thread, so each is read once and none is
/// kept.
class MutationRun {
public:
  /// Plays the log under each mutant of its game, named by its file, that no log of that game has caught yet.
  void try_on(const std::string& game, const Log& log, const Song& song, const PlayOptions& options,
              const Result& unchanged);

  /// One for each game.
  std::vector<MutationReport> reports() const;

private:
  /// In the table's order.
  using Id = std::tuple<const Setting*, std::size_t, std::string>;

  struct Trial {
    Assignment changed;
    Assignment restored;
    std::atomic<bool>* caught = nullptr;
  };

  /// Mutants of different settings, and all in one direction, which can be tried together.
  using Batch = std::vector<Trial>;

  struct Mutants {
    std::map<Id, std::atomic<bool>> caught;
    std::map<std::string, std::vector<Batch>> by_stage;  ///< A stage may have settings of its own.
    std::size_t logs = 0;
  };

  /// Also gives how many of the game's logs came before this one.
  std::pair<const std::vector<Batch>&, std::size_t> batches_for(const std::string& game, const Song& song);

  std::mutex mutex_;
  std::map<std::string, Mutants> games_;
};

}  // namespace sengoku
