#pragma once

#include <filesystem>
#include <vector>

#include "tests/support/generator/generator.h"

namespace jopt::test {

/// The arguments of the runs of jopt on one generated program.
struct TrialOptions {
  std::vector<std::string> program;  ///< What all commands share but the input: the runtime and the target.
  std::vector<std::vector<std::string>> preparations;  ///< Commands that write files for `optimize`.
  std::vector<std::string> optimize;
  std::filesystem::path output;
  bool hasEntry = false;
};

/// Where a generated program is, and where its trial may write.
struct TrialFolders {
  std::filesystem::path input;
  std::filesystem::path sources;
  std::filesystem::path runtime;  ///< The root of all compiled classes.
  std::filesystem::path scratch;
};

/// Over the seeds each option of `optimize` occurs, and none makes a false promise.
TrialOptions drawOptions(const GeneratedProgram& program, std::uint64_t seed, Flavour flavour,
                         const TrialFolders& folders);

}  // namespace jopt::test
