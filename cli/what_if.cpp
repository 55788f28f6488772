#include "what_if.hpp"

#include <string>

#include "sengoku/formats/game.hpp"

namespace sengoku::cli {

void WhatIf::declare(Flags& flags) {
  const auto read = [this](const std::string& text) {
    const Assignment change = parse_override(text);
    if (find_assignment(overrides_, *change.setting, change.index) != nullptr)
      throw Error("", change.key() + " is set twice");
    overrides_.push_back(change);
  };
  flags.values("--set KEY=VALUE", read,
               "Show before and after changing a setting, by its key in `sengoku rules`");
}

Workspace* WhatIf::workspace(const Session& session) {
  if (overrides_.empty()) return nullptr;
  if (!workspace_) {
    RunOptions options = session.run_options();
    options.games.overrides = overrides_;
    workspace_.emplace(options);
  }
  return &*workspace_;
}

}  // namespace sengoku::cli
