// The commands that describe all the others. They read the list when they run, so it may grow.
#pragma once

#include <memory>
#include <vector>

#include "command.h"

namespace twinbit::cli {

using CommandList = std::vector<std::unique_ptr<Command>>;

std::unique_ptr<Command> completion_command(const CommandList& all);
std::unique_ptr<Command> manual_command(const CommandList& all);

}  // namespace twinbit::cli
