// One error in something that many files share, such as the game's Lua, is told once.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"

namespace sengoku {

class RepeatedErrors {
public:
  /// Whether to tell the error that stopped `file`; if not, it is counted. A place whose errors differ from
  /// file to file tells only its first few.
  bool is_news(const std::string& file, const Finding& error);

  /// A line for each place whose errors were not all told.
  std::vector<std::string> counts() const;

private:
  struct AtPlace {
    std::set<std::string> told;
    std::size_t same = 0;
    std::size_t others = 0;
  };

  std::map<std::string, AtPlace> places_;
};

}  // namespace sengoku
