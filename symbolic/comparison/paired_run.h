#pragma once

#include "symbolic/comparison/comparison.h"
#include "symbolic/machine/machine.h"

namespace jopt::symbolic {

/// One build and then the other, in the same world.
struct PairedRun {
  enum class Result {
    Ended,  ///< Both did, and agree unless the trace has doubts.
    CutOff,
    Impossible,
    Parted,
    Endless,  ///< The first build ended, and the second will not.
  };

  struct Plan {
    const Input* input = nullptr;  ///< Null for a symbolic run.
    std::vector<bool> script;
    std::int64_t steps = 0;  ///< For the first build.
    bool followsExceptions = false;
    bool afterIsNoSlower = false;
  };

  PairedRun(const World::Setting& setting, Linker& before, Linker& after, Plan plan);
  PairedRun(const PairedRun&) = delete;
  PairedRun& operator=(const PairedRun&) = delete;

  World world;
  Trace trace;
  Result result = Result::Ended;
  std::int64_t steps = 0;
};

/// Of a concrete run that parted or is endless.
Difference differenceIn(PairedRun& run);

}  // namespace jopt::symbolic
