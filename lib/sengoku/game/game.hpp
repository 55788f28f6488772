// What `sengoku.json` says.
#pragma once

#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/game/settings_table.hpp"
#include "sengoku/game/stage.hpp"

namespace sengoku {

struct CheckLevel {
  std::string check;
  Severity severity = Severity::error;
  Position position = 0;
};

/// The project's own Lua. Paths are relative to `sengoku.json`, and empty where there is none.
struct LuaFiles {
  std::string driver;
  std::string scoring;
  std::vector<std::string> paths;  ///< Further folders for `require`.
};

struct Game {
  Settings settings;
  std::vector<Assignment> given;  ///< The settings that the file itself sets.
  std::vector<Stage> stages;
  LuaFiles lua;
  std::vector<CheckLevel> levels;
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
