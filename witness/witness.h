#pragma once

#include "analysis/cache/analyses.h"
#include "targets/simulator/inputs.h"
#include "targets/simulator/simulator.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

struct WitnessOptions {
  std::uint64_t seed = 1;
  std::uint64_t budget = 300'000'000;  ///< In simulated instructions.
  const Method* setUp = nullptr;       ///< To call before direct calls.
  std::function<void(std::string_view stage, std::size_t done, std::size_t total)> onProgress;
};

/// A line that runs more often on the worst-case path than in the witness.
struct Parting {
  Origin origin;
  std::uint64_t onWorstPath = 0;
  std::uint64_t inWitness = 0;
  std::uint64_t cycles = 0;  ///< That the difference accounts for.
  bool wasReached = false;   ///< By some input of the search.
  bool wasRefuted = false;   ///< The solver showed that a path to its branch cannot go on to it.
};

struct WitnessedEntry {
  Measurement measured;           ///< In a run of the inputs from reset.
  std::vector<Parting> partings;  ///< The dearest first.
};

struct Witness {
  Inputs inputs;
  std::vector<WitnessedEntry> entries;  ///< By bound.
  std::set<std::string> findings;       ///< Flow facts that some input broke.
  std::optional<MemberRef>
      endless;  ///< An entry that has not returned from the last call, long after its bound.
};

/// Whether the simulator must call these methods, since the program calls none of them.
bool needsDirectCalls(const CallGraph& calls, std::span<const Method* const> methods);

/// Searches for the inputs on which the entries take longest. The bounds must have their paths.
Witness findWitness(const Image& image, const Target& target, const Analyses& analyses,
                    std::span<const EntryBound> bounds, const WitnessOptions& options);

}  // namespace jopt
