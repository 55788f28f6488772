// Putting one file in another's place, in one step.
#pragma once

#include <string>

namespace sengoku::system {

/// Renames `from` over any file at `to`. Returns an `errno`, or 0. Unless it must be `durable`, this does not
/// wait for the disk, so a power cut soon afterwards can leave the file empty.
int replace_file(const std::string& from, const std::string& to, bool durable);

}  // namespace sengoku::system
