#pragma once

#include <functional>
#include <string_view>

#include "driver/cli/invocation.h"

namespace jopt {

/// What the help, the man page, the shell's completion and the parser know of a command.
struct Command {
  std::string_view name;
  std::string_view synopsis;  ///< What follows the name.
  std::string_view summary;
  std::string_view example;  ///< A whole command line.
  Options options;
  /// Fails by throwing an Error.
  std::function<void(Invocation&)> run;
  /// For a command that takes another tool's syntax: all its words are operands.
  bool parsesItsOwnWords = false;
};

}  // namespace jopt
