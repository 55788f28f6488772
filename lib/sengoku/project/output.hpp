// Writing files whole or not at all.
#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace sengoku {

/// Has `fill` write to an empty file, which takes the name `path` only once it is complete. A failure or an
/// interrupt leaves what was there before. Makes any folders that are missing. Throws `Error`.
void write_file(const std::string& path, const std::function<void(int descriptor)>& fill);
void write_file(const std::string& path, std::string_view text);

}  // namespace sengoku
