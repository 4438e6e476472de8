#pragma once

#include <string>
#include <vector>

#include "driver/cli/command.h"

namespace jopt {

// Each is defined in the file of its name.
Command batchCommand();
Command checkCommand();
Command compareCommand();
Command dumpCommand();
Command graphCommand();
Command helpCommand();
Command jcopterCommand();
Command linkCommand();
Command optimizeCommand();
Command runCommand();
Command scheduleCommand();
Command targetCommand();
Command retraceCommand();
Command wcaCommand();
Command wcetCommand();
Command witnessCommand();

/// In the order of the help.
inline std::vector<Command> allCommands() {
  return {optimizeCommand(), wcetCommand(),    scheduleCommand(), linkCommand(),
          runCommand(),      witnessCommand(), graphCommand(),    compareCommand(),
          dumpCommand(),     checkCommand(),   retraceCommand(),  batchCommand(),
          jcopterCommand(),  wcaCommand(),     targetCommand(),   helpCommand()};
}

/// Throws BadInput if there is none of this name.
Command findCommand(std::string_view name);

/// Runs `command` with words that were translated from those of `original`.
void runInPlaceOf(Invocation& original, const Command& command, const std::vector<std::string>& words);

}  // namespace jopt
