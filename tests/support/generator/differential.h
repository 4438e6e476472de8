#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/generator/generator.h"

namespace jopt::test {

struct DifferentialResult {
  std::vector<std::string> differences;  ///< Each with the command that shows it.
  std::size_t decisionsApplied = 0;
};

/// Generates programs, optimizes each, and compares the results on the JVM with those of the originals.
/// Firmware also runs in the simulator, where it must keep its bound. All share one start of javac and one of
/// the JVM.
DifferentialResult compareGeneratedPrograms(Flavour flavour, std::uint64_t firstSeed, unsigned count);

}  // namespace jopt::test
