// The work of `init`.
#pragma once

#include <string>
#include <vector>

#include "sengoku/base/source.hpp"

namespace sengoku {

/// The JSON Schemas, named by their files.
std::vector<Source> schema_files();

struct Initialised {
  bool for_a_game = false;  ///< The folder holds Lua, so it got a driver and no examples.
  bool is_luau = false;
  std::vector<std::string> written;
  std::vector<std::string> kept;  ///< These were there already.
  std::string to_add;             ///< What a `sengoku.json` that was there needs, to name the driver.
};

/// Overwrites nothing. A game gets the files that it lacks. Any other folder gets a whole example project, or
/// else nothing, if one of its files exists. Throws `Error` when it writes nothing.
Initialised init_project(const std::string& folder);

}  // namespace sengoku
