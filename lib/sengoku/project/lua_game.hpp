// What `init` can tell of a game from the names of its files.
#pragma once

#include <optional>
#include <string>

namespace sengoku {

struct LuaGame {
  std::string source_folder;             ///< The one that holds `game/core`, if it is not the project's own.
  std::string entrypoint = "game.main";  ///< A module's name.
  bool is_luau = false;
  bool has_luau_driver = false;
};

/// Nothing unless the folder holds Lua that `export` did not write.
std::optional<LuaGame> find_lua_game(const std::string& folder);

}  // namespace sengoku
