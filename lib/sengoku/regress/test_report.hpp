// All that `test` has to say of one log, and of a suite's mutants.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/layer.hpp"

namespace sengoku {

enum class GoldenChange { none, created, updated };

struct TestReport {
  std::string file;
  bool unreadable = false;        ///< The test could not run; its one finding says why.
  bool orphan = false;            ///< `file` is a golden with no log.
  std::vector<Finding> findings;  ///< Errors fail the test.
  GoldenChange change = GoldenChange::none;
  std::vector<std::string> changes;  ///< What an update changed.
  bool against_game = false;         ///< The log carries the game's own record.
  std::optional<Layer> differs;      ///< The first layer at which that differs from ours.
  std::vector<Layer> left_out;       ///< Of comparisons with the game.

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

  std::size_t tried = 0;
  std::vector<Change> survivors;
  std::vector<std::string> untried;  ///< The keys that no replay's figures depend on.
};

}  // namespace sengoku
