#include "driver/cli/help.h"
#include "driver/commands/commands.h"

namespace jopt {
namespace {

void runHelp(Invocation& invocation) {
  const Arguments& arguments = invocation.arguments();
  if (arguments.has("man")) return invocation.print(manPage(allCommands()));
  if (arguments.has("bash-completion")) return invocation.print(bashCompletion(allCommands()));
  if (arguments.operands().empty()) return invocation.print(overviewHelp(allCommands()));
  for (const std::string& name : arguments.operands()) invocation.print(commandHelp(findCommand(name)));
}

}  // namespace

Command helpCommand() {
  return {.name = "help",
          .synopsis = "[COMMAND]",
          .summary = "Describe the commands, or one of them.",
          .example = "jopt help optimize",
          .options = {{"man", "", "Print the man page."},
                      {"bash-completion", "", "Print the script that completes jopt's words in bash."}},
          .run = runHelp};
}

}  // namespace jopt
