#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/diagnostics.h"
#include "targets/simulator/simulator.h"
#include "tests/support/java.h"
#include "wcet/wcet.h"

namespace jopt::test {

/// Compiled classes as `jopt wcet` sees them: with their flow facts, and prepared for JOP.
class BoundedProgram {
 public:
  struct Options {
    std::vector<std::string> settings;
    std::string factFile;  ///< Its text.
    bool readsSources = true;
  };

  struct Run {
    std::uint64_t cycles;  ///< What a bound covers.
    std::vector<std::string> violations;
  };

  explicit BoundedProgram(const CompiledJava& java) : BoundedProgram(java, Options()) {}
  BoundedProgram(const CompiledJava& java, const Options& options);

  EntryBound bound(std::string_view entry, const BoundOptions& options = {}) const;
  /// A checked call of a static method, which must return.
  Run run(std::string_view entry, const std::vector<Word>& arguments = {}) const;

  Target target;
  Program program;
  Diagnostics diagnostics;
};

/// The constant bounds of the method's loops, in the order of the code.
std::vector<std::uint64_t> loopCountsOf(const Program& program, std::string_view method);

/// `File.java:12` for the line that holds `text`.
std::string placeOf(const JavaSources& sources, std::string_view text);

}  // namespace jopt::test
