#pragma once

#include <vector>

#include "driver/cli/command.h"

namespace jopt {

// Each is defined in the file of its name.
Command checkCommand();
Command dumpCommand();
Command graphCommand();
Command helpCommand();
Command optimizeCommand();
Command wcetCommand();

/// In the order of the help.
inline std::vector<Command> allCommands() {
  return {
      optimizeCommand(), wcetCommand(), graphCommand(), dumpCommand(), checkCommand(), helpCommand(),
  };
}

/// Throws BadInput if there is none of this name.
Command findCommand(std::string_view name);

}  // namespace jopt
