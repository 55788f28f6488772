#include "sengoku/lua/modules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sengoku/base/finding.hpp"
#include "sengoku/base/names.hpp"
#include "sengoku/lua/shipped.hpp"

namespace sengoku {
namespace {

namespace fs = std::filesystem;

constexpr char bytecode_mark = '\x1B';

bool is_file(const std::string& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// "game/core" for "game.core". Empty for a name that could lead anywhere else.
std::string path_of(std::string name) {
  std::replace(name.begin(), name.end(), '.', '/');
  const bool odd = std::any_of(name.begin(), name.end(),
                               [](unsigned char byte) { return byte < ' ' || byte == '\\' || byte == ':'; });
  return odd || ("/" + name + "/").find("//") != std::string::npos ? "" : name;
}

}  // namespace

Modules::Modules(const std::string& game_file, const std::string& entry, std::vector<std::string> paths,
                 Read read)
    : folder_(game_file.substr(0, game_file.rfind('/') + 1)),
      root_(fs::weakly_canonical(fs::absolute(folder_ + "."))),
      paths_(std::move(paths)),
      read_(std::move(read)) {
  const auto require_inside = [&](const std::string& path) {
    if (fs::path(path).has_root_path() || !holds(path)) {
      throw Error(game_file, fmt::format("the Lua path {} leads outside the project", in_quotes(path)),
                  "put sengoku.json in a folder that holds all of the game's Lua, and use relative paths");
    }
  };
  std::for_each(paths_.begin(), paths_.end(), require_inside);
  paths_.emplace_back();
  require_inside(entry);
  if (!is_file(folder_ + entry)) {
    throw Error(game_file, fmt::format("there is no Lua file {}", in_quotes(entry)),
                "give its path from the folder of sengoku.json");
  }
  Module& module = modules_[""];
  fill(module, entry);
  if (module.file.empty()) throw Error(folder_ + entry, module.problem);
}

const Module& Modules::find(const std::string& name) const {
  const std::scoped_lock lock(mutex_);
  const auto [place, is_new] = modules_.try_emplace(name);
  if (is_new) look_for(place->second, name);
  return place->second;
}

std::map<std::string, const Module*> Modules::known() const {
  const std::scoped_lock lock(mutex_);
  std::map<std::string, const Module*> all;
  for (const auto& [name, module] : modules_) all[name] = &module;
  return all;
}

/// Once links are followed.
bool Modules::holds(const std::string& path) const {
  std::error_code failure;
  const fs::path within = fs::weakly_canonical(root_ / path, failure).lexically_relative(root_);
  return !failure && !within.empty() && *within.begin() != "..";
}

void Modules::fill(Module& module, const std::string& file) const {
  module.source = read_(folder_ + file);
  std::string& text = module.source.text;
  if (text.starts_with(byte_order_mark)) text.erase(0, byte_order_mark.size());
  if (text.starts_with('#')) text.insert(0, "-- ");
  if (text.starts_with(bytecode_mark)) {
    module.problem = fmt::format("{} is bytecode, and only source is run", file);
  } else {
    module.file = file;
  }
}

void Modules::look_for(Module& module, const std::string& name) const {
  const std::string path = path_of(name);
  if (path.empty()) {
    module.problem =
        fmt::format("{} is not a module of the project: name it as in \"game.core\"", in_quotes(name));
    return;
  }
  std::vector<std::string> tried;
  for (const std::string& folder : paths_) {
    for (const char* ending : {".lua", ".luau", "/init.lua", "/init.luau"}) {
      const std::string file = (fs::path(folder) / (path + ending)).lexically_normal().generic_string();
      if (!is_file(folder_ + file)) continue;
      try {
        if (holds(file)) return fill(module, file);
        module.problem = fmt::format("{} is a link that leads outside the project", file);
      } catch (const Error& error) {
        module.problem = fmt::format("{}: {}", file, error.what());
      }
      return;
    }
    tried.push_back((fs::path(folder) / (path + ".lua")).generic_string());
  }
  if (const std::string_view text = shipped_lua(path + ".lua");
      name.starts_with("sengoku_") && !text.empty()) {
    module.file = path + ".lua";
    module.shipped = true;
    module.source = {module.file, std::string(text)};
    return;
  }
  module.problem = fmt::format("module {} not found: there is no {}, nor a .luau or init file in its place",
                               in_quotes(name), listed(tried, "or"));
}

}  // namespace sengoku
