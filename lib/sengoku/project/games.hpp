// Finding and reading a folder's `sengoku.json`, with the Lua that it names.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sengoku/game/game.hpp"
#include "sengoku/lua/driver.hpp"
#include "sengoku/project/cache.hpp"
#include "sengoku/project/disk.hpp"

namespace sengoku {

struct GameOptions {
  std::string file;  ///< Without one, a folder's game is the nearest `sengoku.json` in or above it.
  std::string lua;   ///< A program that runs drivers in place of the embedded Lua.
  std::vector<Assignment> overrides;  ///< For every game, over what its file says.
};

/// Reads each game once. Safe to use from several threads.
class Games {
public:
  Games(Disk& disk, GameOptions options) : disk_(disk), options_(std::move(options)) {}

  std::shared_ptr<const GameFile> in(const std::string& folder);

  /// For a game that `in` gave. Null if it names no driver. Throws `Error` if the driver cannot be loaded.
  std::shared_ptr<const Driver> driver(const GameFile& game);

private:
  struct LoadedDriver {
    std::shared_ptr<const Driver> driver;
    std::optional<std::vector<Stage>> stages;
  };

  GameFile read(const std::string& file);
  std::shared_ptr<const LoadedDriver> load_driver(const GameFile& game);

  Disk& disk_;
  GameOptions options_;
  Cache<std::string> paths_;
  Cache<GameFile> games_;
  Cache<LoadedDriver> drivers_;
};

}  // namespace sengoku
