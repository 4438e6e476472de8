#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <vector>

#include "tests/support/generator/generator.h"

namespace jopt::test {

/// The kind of each decision that was applied.
using AppliedKinds = std::multiset<std::string>;

struct DifferentialResult {
  std::vector<std::string> differences;  ///< Each with the command that shows it.
  AppliedKinds applied;
};

/// Generates programs, optimizes each, and compares the results on the JVM with those of the originals.
/// Firmware also runs in the simulator, where it must keep its bound. All share one start of javac and one of
/// the JVM.
DifferentialResult compareGeneratedPrograms(Generator generate, Flavour flavour, std::uint64_t firstSeed,
                                            unsigned count);

}  // namespace jopt::test
