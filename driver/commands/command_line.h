#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/console.h"
#include "support/error.h"

namespace jopt {

class Arguments;
struct Command;

struct CommandLine {
  std::vector<std::string> words;     ///< Without the program's name.
  std::vector<std::string> defaults;  ///< Options that those among the words override.
  std::filesystem::path file;  ///< The batch file that holds it, if any. Relative paths start beside that.
};

/// With response files expanded, unless the command takes another tool's syntax. Throws BadInput.
std::vector<std::string> wordsAfterCommand(const CommandLine& line, const Command& command);
/// Parses those words, and adds the line's defaults. Throws BadInput.
Arguments argumentsOf(const CommandLine& line, const Command& command, std::vector<std::string> words);

/// Runs the command, and reports its failure if it has one.
ExitStatus runCommandLine(const CommandLine& line, Console& console);

}  // namespace jopt
