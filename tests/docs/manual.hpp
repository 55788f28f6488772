// Reading the manual, and rewriting its generated parts when `./dev docs` asks.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <vector>

#include "support/sandbox.hpp"

namespace sengoku::testing {

inline std::vector<std::filesystem::path> manual_pages() {
  std::vector<std::filesystem::path> pages{root() / "README.md", root() / "CHANGELOG.md",
                                           root() / "charts/README.md"};
  for (const auto& page : std::filesystem::directory_iterator(root() / "docs")) {
    if (page.path().extension() == ".md") pages.push_back(page);
  }
  return pages;
}

inline void check_current(const std::filesystem::path& file, const std::string& text) {
  if (std::getenv("SENGOKU_UPDATE_DOCS") != nullptr) std::ofstream(file, std::ios::binary) << text;
  const bool current = contents(file) == text;
  CHECK_MESSAGE(current, file.string(), " is out of date; run ./dev docs");
}

}  // namespace sengoku::testing
