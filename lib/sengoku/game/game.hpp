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

struct Song;

struct Game {
  Settings settings;                  ///< Before any stage's own. A play reads its `Song`'s.
  std::vector<Assignment> given;      ///< The settings that the file itself sets.
  std::vector<Assignment> measured;   ///< Those that `learn` wrote into it. A given one wins.
  std::vector<Assignment> overrides;  ///< From `--set`; these win over everything.
  bool formula_proved = false;        ///< `learn` found that our score's formula is the game's.
  std::vector<Stage> stages;
  LuaFiles lua;
  std::function<MakeScoring(const Song&)> scoring;  ///< From the scoring script, if there is one.
  std::vector<Finding> disagreements;               ///< Between the file's stages and the driver's.
  std::vector<CheckLevel> levels;
  std::vector<Layer> compared{layers.begin(), layers.end()};  ///< With the game's own record, by `test`.
  bool layers_given = false;  ///< Otherwise `compared` is all of them or, with a driver, none.

  /// The one place where settings are layered: the defaults, then what was measured, what was given and the
  /// overrides, with a stage's own after the game's. Throws `Error` if an override cannot be meant.
  Settings settings_on(const Stage& stage) const;
  /// Adds overrides, and brings `settings` up to date.
  void override_with(std::span<const Assignment> more);

  Origin source_of(const Setting& which) const;
  /// Whether a value is still our guess, and can change a result.
  bool assumes(const Setting& which) const;
  /// Whether any such guess can change a layer.
  bool assumes(Layer layer) const;
};

/// A game with the text that it came from. For the defaults, the source has no name.
struct GameFile : Game {
  Source source;
};

}  // namespace sengoku
