// What `validate` needs of a project's driver.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "sengoku/checks/real_game.hpp"
#include "sengoku/project/files.hpp"
#include "sengoku/project/games.hpp"

namespace sengoku {

/// By their spelling alone. A folder is within itself.
bool is_within(const std::string& path, const std::string& folder);

/// The folders whose games are checked with one of the listing's paths: itself, and those below it that have
/// a game file. None if it is a file.
std::vector<std::string> game_folders(const std::string& path, const Listing& listing);

/// The stages that the game's driver can play; none without a driver.
std::vector<std::string> driven_stages(const GameFile& game);

/// Null unless the driver can play the song's stage. `name` is what an error calls the duel.
std::unique_ptr<const RealGame> real_game(Games& games, const GameFile& game, const Song& song,
                                          const std::string& name);

}  // namespace sengoku
