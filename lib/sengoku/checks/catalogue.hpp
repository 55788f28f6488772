// The one registry of checks. It drives `validate`, `explain`, the schemas and the manual.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sengoku/checks/check_page.hpp"

namespace sengoku {

struct Game;

namespace checks {
struct Context;
class Findings;
}  // namespace checks

struct Check : CheckPage {
  enum class Needs { beats, tempo, track };
  enum class File { chart, game, stage };  ///< `stage` is the game file, or the chart if it stands alone.

  void (*find)(const checks::Context&, checks::Findings&) = nullptr;
  Needs needs = Needs::tempo;
  File points_at = File::chart;
  bool folds = false;  ///< Repeats are counted in the first finding.
};

std::span<const Check> all_checks();
std::vector<std::string_view> check_names();

/// Null if there is no such check.
const Check* find_check(std::string_view name);

/// The severity that the game file gives a check, if it gives one.
std::optional<Severity> level_of(std::string_view check, const Game& game);

std::vector<std::string> checks_off(const Game& game);

}  // namespace sengoku
