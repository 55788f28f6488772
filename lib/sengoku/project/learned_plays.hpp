// The folders of plays that `learn` writes.
#pragma once

#include "sengoku/learn/script.hpp"
#include "sengoku/project/workspace.hpp"

namespace sengoku {

/// The logs in a folder that `learn` wrote.
std::vector<std::string> learned_logs(const std::string& folder);

/// Makes these the folder's learned plays, and returns their logs' paths. Earlier ones go, with their
/// goldens, unless they are the same. Any other file is left alone, and if one is in the way nothing is
/// written.
std::vector<std::string> write_learned_plays(Disk& disk, const std::string& folder,
                                             std::span<const Trial> plays);

}  // namespace sengoku
