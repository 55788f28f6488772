// --set, which runs a command's work a second time with some settings changed.
#pragma once

#include <optional>
#include <vector>

#include "session.hpp"

namespace sengoku::cli {

class WhatIf {
public:
  void declare(Flags& flags);

  /// The same files as the session's, but with the changes in every game; null without --set. Ask for it
  /// before any threads do, and write through the session's own.
  Workspace* workspace(const Session& session);

private:
  std::vector<Assignment> overrides_;
  std::optional<Workspace> workspace_;
};

}  // namespace sengoku::cli
