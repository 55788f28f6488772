// What `sengoku.json` says.
#pragma once

#include <string>
#include <vector>

#include "sengoku/core/finding.hpp"
#include "sengoku/core/settings_table.hpp"
#include "sengoku/core/stage.hpp"

namespace sengoku {

struct RuleLevel {
  std::string rule;
  Severity severity = Severity::error;
  Position position = 0;
};

struct Game {
  Settings settings;
  std::vector<Assignment> given;  ///< The settings that the file itself sets.
  std::vector<Stage> stages;
  std::vector<RuleLevel> levels;
  std::vector<Layer> compared{layers.begin(), layers.end()};  ///< With the game's own record, by `test`.

  /// Whether a value is still our guess: assumed in the table, and not set by the file.
  bool assumes(const Setting& which) const;

  /// Whether any such guess can change a layer.
  bool assumes(Layer layer) const;
};

/// A game with the text that it came from. For the defaults, the source has no name.
struct GameFile : Game {
  Source source;
};

}  // namespace sengoku
