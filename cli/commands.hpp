#pragma once

#include "session.hpp"

namespace sengoku::cli {

using MakeCommand = std::unique_ptr<Command>();

/// Each is in the file of its command's name.
MakeCommand replay_command, validate_command, import_command, export_command, tempo_command, test_command,
    learn_command, simulate_command, calibrate_command, rules_command, explain_command, init_command;

}  // namespace sengoku::cli
