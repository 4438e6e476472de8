#pragma once

#include <span>
#include <string>

#include "driver/cli/command.h"

namespace jopt {

std::string_view version();
std::string versionLine();
std::string overviewHelp(std::span<const Command> commands);
std::string commandHelp(const Command& command);

/// In the `man` macros of roff.
std::string manPage(std::span<const Command> commands);
std::string bashCompletion(std::span<const Command> commands);

}  // namespace jopt
