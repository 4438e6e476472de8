#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/cli/invocation.h"

namespace jopt {

/// A command line in jopt's own syntax, without its command.
struct NativeLine {
  Options options;
  std::vector<std::string> words;
};

/// What the help, the man page, the shell's completion and the parser know of a command.
struct Command {
  std::string_view name;
  std::string_view synopsis;  ///< What follows the name.
  std::string_view summary;
  std::string_view example;  ///< A whole command line.
  Options options;
  /// Fails by throwing an Error.
  std::function<void(Invocation&)> run;
  /// For a command that takes another tool's syntax, so that all its words are operands. It gives what can be
  /// told without reading the program, which includes all files that are named.
  std::function<NativeLine(Invocation&)> translate;
};

}  // namespace jopt
