#pragma once

#include "command.h"

namespace twinbit::cli {

/// Picks the command that the arguments name, and sets its options. Returns null after it has
/// answered --help or --version. Throws `UsageError`.
Command* parse_command_line(Commands commands, int argc, const char* const* argv);

/// Calls `run`, prints what it throws, and gives the value for `main` to return.
int exit_status_of(const std::function<ExitStatus()>& run);

}  // namespace twinbit::cli
