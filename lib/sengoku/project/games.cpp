#include "sengoku/project/games.hpp"

#include <algorithm>
#include <filesystem>

#include "sengoku/formats/game.hpp"
#include "sengoku/game/song.hpp"
#include "sengoku/lua/interpreter.hpp"
#include "sengoku/lua/scoring.hpp"
#include "sengoku/lua/stages.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// Where letter case matters, "Sengoku.json" would be passed over for the defaults, or for another game.
bool is_game(const fs::path& file) {
  if (name_exists(file.string())) return true;
  for (const char* name : {"Sengoku.json", "SENGOKU.json", "sengoku.JSON", "Sengoku.JSON", "SENGOKU.JSON"}) {
    const std::string other = (file.parent_path() / name).string();
    if (name_exists(other))
      throw Error(other, "a game's file is named in lower case", "rename it sengoku.json");
  }
  return false;
}

/// Empty if there is none.
std::string nearest_game(const std::string& folder) {
  std::string here = folder == "." ? "sengoku.json" : folder + "/sengoku.json";
  if (is_game(here)) return here;
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder)); above.has_relative_path();) {
    above = above.parent_path();
    const fs::path file = above / "sengoku.json";
    if (is_game(file))
      return (fs::path(folder).is_absolute() ? file : file.lexically_proximate(fs::current_path()))
          .generic_string();
  }
  return {};
}

/// Modules do not count as the run's inputs: `export` writes the charts that a game requires.
std::shared_ptr<const Modules> modules_of(const GameFile& game, const std::string& entry) {
  return std::make_shared<const Modules>(game.source.name, entry, game.lua.paths, read_file);
}

}  // namespace

std::shared_ptr<const GameFile> Games::in(const std::string& folder) {
  const std::string file =
      !options_.file.empty() ? options_.file : *paths_.get(folder, [&] { return nearest_game(folder); });
  return games_.get(file, [&] {
    GameFile game = file.empty() ? GameFile() : read(file);
    game.override_with(options_.overrides);
    return game;
  });
}

std::shared_ptr<const Driver> Games::driver(const GameFile& game) {
  return game.lua.driver.empty() ? nullptr : load_driver(game)->driver;
}

GameFile Games::read(const std::string& file) {
  Source source = disk_.read(file);
  GameFile game{parse_game(source), std::move(source)};
  if (!game.lua.scoring.empty()) {
    const std::shared_ptr<const Modules> script = modules_of(game, game.lua.scoring);
    disk_.count_as_input(script->entry().source.name);
    game.scoring = [script](const Song& song) { return scripted_scoring(script, song.stage); };
  }
  if (game.lua.driver.empty()) return game;
  std::shared_ptr<const LoadedDriver> loaded;
  try {
    loaded = load_driver(game);
  } catch (const Error&) {
    // With the stages written down, only a command that runs the game needs to hear of this: `driver` tells
    // it.
    const auto timed = [](const Stage& stage) { return stage.grid.bpm != 0; };
    if (game.stages.empty() || !std::ranges::all_of(game.stages, timed)) throw;
  }
  merge_stages(loaded ? loaded->stages : std::nullopt, game);
  return game;
}

std::shared_ptr<const Games::LoadedDriver> Games::load_driver(const GameFile& game) {
  return drivers_.get(game.source.name, [&] {
    const std::shared_ptr<const Modules> modules = modules_of(game, game.lua.driver);
    const std::string& file = modules->entry().source.name;
    disk_.count_as_input(file);
    auto driver =
        std::make_shared<const Driver>(file, std::make_shared<const Interpreter>(modules, options_.lua));
    return LoadedDriver{.driver = driver, .stages = driver->stages()};
  });
}

}  // namespace sengoku
