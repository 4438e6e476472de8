#pragma once

#include <vector>

#include "driver/cli/command.h"

namespace jopt {

// Each is defined in the file of its name.
Command helpCommand();

/// In the order of the help.
inline std::vector<Command> allCommands() {
  return {
      helpCommand(),
  };
}

/// Throws BadInput if there is none of this name.
Command findCommand(std::string_view name);

}  // namespace jopt
