// A project's scoring script, in place of our formula. It always runs on the embedded Lua.
#pragma once

#include <memory>
#include <string_view>

#include "sengoku/game/settings.hpp"
#include "sengoku/game/stage.hpp"
#include "sengoku/lua/limits.hpp"

namespace sengoku {

class Modules;

/// Each play loads the entry of `script` afresh. A fault in it throws `Error` out of the play.
MakeScoring scripted_scoring(std::shared_ptr<const Modules> script, Stage stage, LuaLimits limits = {});

/// Our formula as a script, for a project to start from.
std::string_view scoring_template();

}  // namespace sengoku
