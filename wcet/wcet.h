#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analysis/call_graph.h"
#include "targets/target.h"

namespace jopt {

struct LoopTiming {
  InstructionIndex header;
  std::uint64_t maxBackEdges;  ///< For each entry, in the context that allows most.
  FactSource source;
  std::uint64_t entries = 0;    ///< On the worst-case path.
  std::uint64_t backEdges = 0;  ///< On the worst-case path.
};

/// One method that the entry can reach, over all its contexts. The vectors go by instruction.
struct MethodTiming {
  MemberRef method;
  std::shared_ptr<const Code> code;
  std::vector<bool> feasible;
  std::vector<std::uint64_t> counts;  ///< On the worst-case path.
  std::vector<LoopTiming> loops;
};

struct EntryBound {
  MemberRef method;
  std::uint64_t bound = 0;
  std::uint64_t callerReload = 0;
  std::uint64_t stackWords = 0;
  std::vector<std::string> assumptions;
  std::vector<MethodTiming> methods;
};

/// Bounds each entry of `usage`, in order, from the bytecode and the flow facts that it carries. Throws
/// NoBound with a list of all the places that have none.
std::vector<EntryBound> boundEntries(const Program& program, const Target& target, const Usage& usage);

}  // namespace jopt
