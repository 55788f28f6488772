// The one registry of validation rules. It drives the checks, `explain`, the schemas and the manual.
#pragma once

#include <span>
#include <vector>

#include "sengoku/core/rule.hpp"

namespace sengoku {

namespace checks {
struct Context;
class Findings;
}  // namespace checks

struct Rule : RulePage {
  enum class Needs { beats, tempo, track };
  enum class File { chart, game, stage };  ///< `stage` is the game file, or the chart if it stands alone.

  void (*check)(const checks::Context&, checks::Findings&) = nullptr;
  Needs needs = Needs::tempo;
  File points_at = File::chart;
  bool folds = false;  ///< Repeats are counted in the first finding.
};

std::span<const Rule> validation_rules();
std::vector<std::string_view> rule_names();

/// Null if there is no such rule.
const Rule* find_rule(std::string_view name);

}  // namespace sengoku
