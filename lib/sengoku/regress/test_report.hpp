// All that `test` has to say of one log, and of a game's mutants.
#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/layer.hpp"

namespace sengoku {

enum class GoldenChange { none, created, updated };

struct TestReport {
  std::string file;
  bool unreadable = false;        ///< The test could not run; its one finding says why.
  bool of_a_log = true;           ///< Otherwise `file` is a golden with no log, or a game that played none.
  std::string driver;             ///< Of the log's game, if it has one.
  std::string model_only;         ///< Why that game cannot play the log, if it cannot.
  std::string remembered;         ///< The flags that its golden supplied.
  std::vector<Finding> findings;  ///< Errors fail the test.
  GoldenChange change = GoldenChange::none;
  std::vector<std::string> changes;     ///< What an update changed.
  std::vector<std::string> could_hold;  ///< Figures that were added after its golden was made.
  bool against_game = false;            ///< The model was held to the game, on at least one layer.
  std::optional<Layer> differs;         ///< The first layer at which it failed that.
  std::vector<Layer> left_out;          ///< Of comparisons with the game.

  bool ran_the_game() const { return !driver.empty() && model_only.empty() && !unreadable; }

  bool passed() const {
    return std::none_of(findings.begin(), findings.end(),
                        [](const Finding& each) { return each.severity == Severity::error; });
  }
};

struct MutationReport {
  struct Change {
    std::string key;
    std::string change;  ///< "+0.001", "= nearest".
  };

  std::string game;  ///< Its file; empty for the defaults.
  std::size_t tried = 0;
  std::vector<Change> survivors;
  std::vector<std::string> untried;  ///< The keys that no replay's figures depend on.
};

}  // namespace sengoku
