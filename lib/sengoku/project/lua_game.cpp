#include "sengoku/project/lua_game.hpp"

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <vector>

#include "sengoku/formats/lua.hpp"
#include "sengoku/project/files.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

bool is_lua_file(std::string_view name) { return name.ends_with(".lua") || name.ends_with(".luau"); }

/// Safe to write between quotes, and with no dot that `require` would take for a folder.
bool is_plain(const std::string& path) {
  return std::ranges::all_of(path, [](unsigned char byte) {
    return std::isalnum(byte) != 0 || byte == '_' || byte == '-' || byte == '/';
  });
}

}  // namespace

std::optional<LuaGame> find_lua_game(const std::string& folder) {
  if (!is_folder(folder)) return std::nullopt;
  LuaGame game{.has_luau_driver = name_exists(folder + "/sengoku_driver.luau")};
  std::vector<std::string> modules;  // Such as "/src/game/core".
  for (const Found& file : files_below(folder, {"Lua files", is_lua_file})) {
    if (file.failure || read_start(file.path, lua_export_mark.size()) == lua_export_mark) continue;
    game.is_luau |= file.path.ends_with(".luau");
    const fs::path path =
        fs::path(file.path).lexically_normal().lexically_relative(fs::path(folder).lexically_normal());
    modules.push_back(
        "/" +
        (path.stem() == "init" ? path.parent_path() : path.parent_path() / path.stem()).generic_string());
  }
  if (modules.empty()) return std::nullopt;

  std::ranges::stable_sort(modules, {}, &std::string::size);
  constexpr std::string_view core = "/game/core";
  const auto found =
      std::ranges::find_if(modules, [&](const std::string& name) { return name.ends_with(core); });
  const std::string top = (found == modules.end() ? "" : found->substr(0, found->size() - core.size())) + "/";
  if (top != "/") game.source_folder = top.substr(1, top.size() - 2);
  for (const std::string& name : modules) {
    if (!name.starts_with(top) || !name.ends_with("/main") || !is_plain(name.substr(top.size()))) continue;
    game.entrypoint = name.substr(top.size());
    std::ranges::replace(game.entrypoint, '/', '.');
    break;
  }
  return game;
}

}  // namespace sengoku
