// Would a suite notice? Each setting in the table is changed a little, in each direction.
#pragma once

#include <map>
#include <mutex>
#include <tuple>
#include <vector>

#include "sengoku/game/log.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/regress/test_report.hpp"

namespace sengoku {

struct Mutant {
  Assignment changed;
  std::string change;  ///< "+0.001", "= nearest".
};

/// Without those that would be out of range, or could not be meant.
std::vector<Mutant> mutants_of(const Settings& settings);

/// Takes a suite's logs one at a time, in any order and from any thread, so each is read once and none is
/// kept.
class MutationRun {
public:
  /// Plays the log under each mutant that no log has caught yet.
  void try_on(const Log& log, const Song& song, const Settings& settings, const PlayOptions& options,
              const Result& unchanged);

  MutationReport report() const;

private:
  /// In the table's order.
  using Id = std::tuple<const Setting*, std::size_t, std::string>;

  /// Whether the mutant is caught, once `now` is counted.
  bool caught(const Mutant& mutant, bool now);

  std::mutex mutex_;
  std::map<Id, bool> caught_;
};

}  // namespace sengoku
