// The files of lib/lua, which the build puts into the program.
#pragma once

#include <string_view>

namespace sengoku {

/// The text of a file such as "host/job.lua". Empty if there is none.
std::string_view shipped_lua(std::string_view file);

}  // namespace sengoku
