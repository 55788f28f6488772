// Which file a `require` means.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "sengoku/base/source.hpp"

namespace sengoku {

/// A Lua file, or the reason that a name gives none.
struct Module {
  std::string file;  ///< As Lua's messages call it: relative to the project. Empty if there is none.
  Source source;
  std::string problem;
  bool shipped = false;  ///< Ours, so it is no file that a person can open.

  mutable std::mutex mutex;
  mutable std::string bytecode;  ///< Made by the first state that loads it.
};

/// The Lua that one entry, a driver or a scoring script, can reach. Each file is read once, when it is first
/// asked for, and never from outside the project. Safe to use from several threads.
class Modules {
public:
  using Read = std::function<Source(const std::string& file)>;

  /// `entry` and `paths` are relative to `game_file`, whose folder is the project. Throws `Error` if one of
  /// them is missing or outside it.
  Modules(const std::string& game_file, const std::string& entry, std::vector<std::string> paths, Read read);

  const Module& entry() const { return find(""); }

  /// The project's module, or else the one that sengoku ships.
  const Module& find(const std::string& name) const;

  /// Every name that has been asked for.
  std::map<std::string, const Module*> known() const;

private:
  bool holds(const std::string& path) const;
  void fill(Module& module, const std::string& file) const;
  void look_for(Module& module, const std::string& name) const;

  std::string folder_;  ///< Empty, or ending in a slash.
  std::filesystem::path root_;
  std::vector<std::string> paths_;
  Read read_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Module> modules_;
};

}  // namespace sengoku
