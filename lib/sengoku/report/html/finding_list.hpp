// A chart's findings on its page.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sengoku/base/finding.hpp"
#include "sengoku/report/html/markup.hpp"

namespace sengoku::html {

/// A finding as the page has it.
struct Listed {
  const Finding* finding = nullptr;
  std::string id;       ///< Of its notice; empty if it is only counted.
  bool marked = false;  ///< Whether the picture has it, at `mark_id()`.

  std::string mark_id() const { return id.empty() ? "" : id + "-mark"; }
};

/// Errors first, and each check's together. The first `most` of a check get a notice. `part` is the chart's
/// number on the page.
std::vector<Listed> list_findings(std::span<const Finding> findings, std::size_t part, std::size_t most);

/// Each check's first few are open and the rest are folded away. A note that several share is said once.
Html notices(std::span<const Listed> findings);

}  // namespace sengoku::html
