// The include rules of docs/architecture.md.
#include <doctest/doctest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>
#include <vector>

#include "support/sandbox.hpp"

using namespace sengoku::testing;
namespace fs = std::filesystem;

namespace {

/// What a folder's includes may start with, beside its own headers, base's, game's and the standard
/// library's.
const std::map<std::string, std::vector<std::string>> allowed{
    {"base", {}},
    {"game", {}},
    {"sim", {}},
    {"players", {"sengoku/sim/"}},
    {"lua", {"fmt/", "lua", "sengoku/sim/", "sengoku/formats/", "sengoku/system/"}},
    {"audio", {"fmt/", "sndfile.h", "kiss_fft"}},
    {"plays", {"fmt/", "sengoku/sim/"}},
    {"checks", {"fmt/", "sengoku/sim/", "sengoku/players/", "sengoku/audio/", "sengoku/plays/"}},
    {"regress", {"fmt/", "sengoku/sim/", "sengoku/players/", "sengoku/plays/", "sengoku/checks/"}},
    {"learn", {"fmt/", "sengoku/sim/", "sengoku/players/", "sengoku/plays/", "sengoku/regress/"}},
    {"formats", {"fmt/", "simdjson.h", "nlohmann/", "csv.h", "fast_float/", "sengoku/regress/golden.hpp"}},
    {"report",
     {"fmt/", "pugixml.hpp", "utf8proc.h", "sengoku/learn/", "sengoku/sim/", "sengoku/players/",
      "sengoku/audio/", "sengoku/plays/", "sengoku/checks/", "sengoku/regress/", "sengoku/formats/"}},
    {"project",
     {"fmt/", "sengoku/sim/", "sengoku/players/", "sengoku/lua/", "sengoku/learn/", "sengoku/audio/",
      "sengoku/plays/", "sengoku/checks/", "sengoku/regress/", "sengoku/formats/", "sengoku/system/"}},
    {"system",
     {"fmt/", "uv.h", "sys/", "fcntl.h", "malloc.h", "unistd.h", "spawn.h", "poll.h", "io.h", "windows.h"}},
};

const std::set<std::string> impure{"iostream", "fstream", "filesystem", "cstdio",
                                   "chrono",   "ctime",   "random",     "thread"};
const std::set<std::string> apart{"clock", "conductor", "score", "highway"};

bool may_include(const std::string& folder, const fs::path& file, const std::string& header) {
  if (header.find('.') == std::string::npos)
    return folder == "project" || folder == "audio" || folder == "lua" || folder == "system" ||
           !impure.contains(header);
  if (file.extension() == ".hpp" && header.starts_with("nlohmann/")) return false;
  const std::string stem = fs::path(header).stem();
  if (folder == "sim" && apart.contains(file.stem()) && apart.contains(stem) && stem != file.stem())
    return false;
  const std::vector<std::string>& starts = allowed.at(folder);
  return header.starts_with("sengoku/base/") || (folder != "base" && header.starts_with("sengoku/game/")) ||
         header.starts_with("sengoku/" + folder + "/") ||
         std::any_of(starts.begin(), starts.end(),
                     [&](const std::string& start) { return header.starts_with(start); });
}

}  // namespace

TEST_CASE("a folder includes only what its row allows") {
  const fs::path library = root() / "lib/sengoku";
  int includes = 0;
  for (const auto& entry : fs::recursive_directory_iterator(library)) {
    if (entry.is_directory()) continue;
    std::istringstream lines(contents(entry));
    for (std::string line; std::getline(lines, line);) {
      if (!line.starts_with("#include ")) continue;
      const std::string header = line.substr(10, line.find_first_of(">\"", 10) - 10);
      CHECK_MESSAGE(may_include(*entry.path().lexically_relative(library).begin(), entry, header),
                    entry.path().string(), ": ", line);
      ++includes;
    }
  }
  CHECK(includes > 300);
}

TEST_CASE("the rules forbid what they should") {
  CHECK(!may_include("base", "a.cpp", "fmt/format.h"));
  CHECK(!may_include("sim", "a.cpp", "iostream"));
  CHECK(!may_include("sim", "highway.cpp", "sengoku/sim/conductor.hpp"));
  CHECK(!may_include("project", "a.cpp", "sengoku/report/html.hpp"));
}
