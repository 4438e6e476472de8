#pragma once

#include <filesystem>
#include <vector>

#include "driver/cli/arguments.h"
#include "driver/commands/command_line.h"
#include "support/file_ledger.h"

namespace jopt {

/// The files and folders of a command that is yet to run, without streams.
struct NamedFiles {
  /// By real path, with those that response files, properties and target descriptions name.
  std::vector<std::filesystem::path> inputs;
  /// Those of the inputs that hold the program, so that all in them is read.
  std::vector<std::filesystem::path> programs;
  std::vector<FileLedger::Output> outputs;
  /// The line has a fault, or reads a stream. Then each word that names a file counts as an input.
  bool areGuessed = false;
};

/// It reports no fault: that shows when the line runs.
NamedFiles filesNamedBy(const CommandLine& line);

/// The files that the options name to be written.
std::vector<FileLedger::Output> outputsNamedBy(const Arguments& arguments, const Options& options);

}  // namespace jopt
