#pragma once

#include <string>
#include <vector>

#include "support/error.h"

namespace jopt {

/// Runs one command line, without the program's name, and reports its failure if it has one.
ExitStatus runCommandLine(const std::vector<std::string>& arguments);

}  // namespace jopt
