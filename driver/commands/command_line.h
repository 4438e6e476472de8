#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/console.h"
#include "support/error.h"

namespace jopt {

struct CommandLine {
  std::vector<std::string> words;     ///< Without the program's name.
  std::vector<std::string> defaults;  ///< Options that those among the words override.
  std::filesystem::path file;  ///< The batch file that holds it, if any. Relative paths start beside that.
};

/// Runs the command, and reports its failure if it has one.
ExitStatus runCommandLine(const CommandLine& line, Console& console);

}  // namespace jopt
