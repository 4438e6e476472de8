#pragma once

#include <optional>
#include <set>
#include <span>

#include "tests/support/generator/generator.h"
#include "tests/support/paths.h"

namespace jopt::test {

/// How a batch of generated programs is compiled and optimized.
struct TrialSetup {
  Flavour flavour;
  unsigned toolchain = 0;  ///< Javac and ecj take turns, for release 8 and for release 17.
  std::filesystem::path jopt = buildFolder() / "jopt";
  std::vector<std::string> moreOptions;
  unsigned patience = 20;  ///< The seconds after which a run counts as endless, more or less.
};

struct Trial {
  GeneratedProgram program;
  std::uint64_t seed = 0;                  ///< Of the options.
  std::optional<std::size_t> soundOutput;  ///< The hash of an output that need not be run again.

  // What came of it.
  std::string command;
  std::optional<std::size_t> output;  ///< Its hash, if jopt wrote one.
  bool changesResult = false;
  std::string failure;  ///< jopt failed, or its output gives another result or exceeds its bound.
  std::string alarm;    ///< What the self-check said of methods that differ. That is a bug too.
  std::multiset<std::string> appliedKinds;
  std::size_t proved = 0;
  std::size_t checked = 0;

  bool showsBug() const { return !failure.empty() || !alarm.empty(); }
};

std::vector<Trial> trialsOf(Generator generate, Flavour flavour, std::uint64_t firstSeed, unsigned count);

/// Optimizes each program, and holds its result against the original's: on the JVM, and for JOP in the
/// simulator, where it must keep its bound. All share one start of the compiler and one of the JVM.
void runTrials(std::span<Trial> trials, const TrialSetup& setup);

/// The trial with a smaller source that shows the same sort of bug.
Trial reduced(const Trial& trial, const TrialSetup& setup);

}  // namespace jopt::test
