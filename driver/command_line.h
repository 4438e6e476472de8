#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/console.h"
#include "support/error.h"

namespace jopt {

/// Runs one command line, without the program's name, and reports its failure if it has one. Relative paths
/// start at `folder`, or at the working folder if that is empty.
ExitStatus runCommandLine(const std::vector<std::string>& words, Console& console,
                          const std::filesystem::path& folder = {});

}  // namespace jopt
