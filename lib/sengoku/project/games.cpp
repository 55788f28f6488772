#include "sengoku/project/games.hpp"

#include <filesystem>

#include "sengoku/formats/game.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

/// Empty if there is none.
std::string nearest_game(const std::string& folder) {
  std::string here = folder == "." ? "sengoku.json" : folder + "/sengoku.json";
  if (name_exists(here)) return here;
  for (fs::path above = fs::weakly_canonical(fs::absolute(folder)); above.has_relative_path();) {
    above = above.parent_path();
    const fs::path file = above / "sengoku.json";
    if (name_exists(file))
      return folder.starts_with('/') ? file : file.lexically_proximate(fs::current_path());
  }
  return {};
}

}  // namespace

std::shared_ptr<const GameFile> Games::in(const std::string& folder) {
  const std::string file =
      !options_.file.empty() ? options_.file : *paths_.get(folder, [&] { return nearest_game(folder); });
  return games_.get(file, [&] {
    if (file.empty()) return GameFile();
    Source source = disk_.read(file);
    return GameFile{parse_game(source), std::move(source)};
  });
}

}  // namespace sengoku
