#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "wcet/model/stack_chain.h"

namespace jopt {

class Certificate;

/// The parts of an EntryBound that take time to find.
struct BoundOptions {
  bool path = false;         ///< `path`, `slack`, and the cycles of each method, loop and instruction.
  bool criticality = false;  ///< Of each instruction.
  bool rivalPaths = false;   ///< The `lead` of the costliest loops.
  bool locks = false;
  bool allocation = false;  ///< `allocatedWords`.
  bool certificate = false;
};

struct CycleSplit {
  std::uint64_t execution = 0;
  std::uint64_t calls = 0;        ///< Invokes, dispatches to software bytecodes and returns, as cache hits.
  std::uint64_t cacheMisses = 0;  ///< Charged to the method that is loaded.

  std::uint64_t sum() const { return execution + calls + cacheMisses; }
  CycleSplit& operator+=(const CycleSplit& other) {
    execution += other.execution;
    calls += other.calls;
    cacheMisses += other.cacheMisses;
    return *this;
  }
  bool operator==(const CycleSplit&) const = default;
};

/// The calls of one method from one instruction of its parent, on the worst-case path. What has a stated
/// cost is in the `self` of its caller, and so are calls too small for a node once the tree is very large.
struct PathNode {
  MemberRef method;
  InstructionIndex site = noInstruction;  ///< In the parent's code.
  Origin origin;                          ///< Of that instruction.
  std::uint64_t calls = 0;
  CycleSplit self;   ///< The root's holds the invoke of the entry.
  CycleSplit total;  ///< `self` and the children's totals.
  std::uint64_t selfAllocatedWords = 0;
  std::uint64_t totalAllocatedWords = 0;
  std::vector<PathNode> children;  ///< In the order of the code.
};

struct LoopTiming {
  InstructionIndex header;
  std::uint64_t maxBackEdges;       ///< For each entry, in the context that allows most.
  FactSource source;                ///< Of a derived bound, the header's line.
  std::uint64_t entries = 0;        ///< On the worst-case path.
  std::uint64_t backEdges = 0;      ///< On the worst-case path.
  std::uint64_t cycles = 0;         ///< On the worst-case path, with inner loops and callees.
  std::uint64_t onePassCycles = 0;  ///< The part of `cycles` that one pass in each of the entries takes.
  /// Of a loop that is bounded by its time. Its back edges are then only those that can follow that time.
  std::optional<std::uint64_t> waitingCycles;
  /// Over the worst path that does not enter the loop, and so the most that a shorter loop can save.
  std::uint64_t lead = UINT64_MAX;
};

/// One method that the entry can reach, over all its contexts. The vectors go by instruction; those that
/// were not asked for are empty.
struct MethodTiming {
  MemberRef method;
  std::shared_ptr<const Code> code;
  std::vector<bool> feasible;
  std::vector<std::uint64_t> counts;  ///< On the worst-case path.
  std::vector<LoopTiming> loops;
  std::uint64_t calls = 0;  ///< On the worst-case path.
  std::set<std::pair<InstructionIndex, InstructionIndex>>
      conflicts;  ///< Branches of which some two ways exclude each other.

  CycleSplit self;
  /// Without callees. They add up to `self`: the first instruction has the method's own loading and, in the
  /// entry, its invoke.
  std::vector<std::uint64_t> cycles;
  std::vector<std::uint64_t> calleeCycles;  ///< Of all that the instruction calls, software bytecodes too.
  /// The longest path through the instruction over the bound, from 0 to 1, estimated on the loop tree.
  std::vector<float> criticality;
};

/// From the start of a monitorenter to the end of its monitorexit, in the dearest context.
struct LockTiming {
  MemberRef method;
  InstructionIndex instruction;
  Origin origin;
  std::uint64_t cycles;
};

struct EntryBound {
  MemberRef method;
  std::uint64_t bound = 0;
  std::uint64_t entryCall = 0;  ///< The part of the bound that the invoke of the entry takes.
  std::uint64_t callerReload = 0;
  std::uint64_t knownCallerReload = 0;  ///< Only of the callers that are among the inputs.
  std::uint64_t stackWords = 0;         ///< From the entry's frame on, to hold against Limits::stackWords.
  StackChain stack;                     ///< The deepest chain through the entry, with its known callers.
  std::uint64_t collection = 0;         ///< The pause of a garbage collection, if the entry can start one.
  bool isOfJob = false;  ///< The bound is not for a call, but from one wait for a release to the next.
  std::vector<std::string> assumptions;
  std::set<FactSource> facts;         ///< Those that it rests on.
  std::vector<MethodTiming> methods;  ///< The entry first.

  /// `path.total.sum() + slack` is the bound, and so is the sum of the methods' `self` with `slack`.
  PathNode path;
  std::uint64_t slack = 0;  ///< What no single path accounts for.
  std::vector<LockTiming> locks;
  /// A bound of its own, on fields and elements without headers. Empty if an array's length has no bound.
  std::optional<std::uint64_t> allocatedWords;
  std::shared_ptr<const Certificate> certificate;

  /// The call is over only when its caller runs again.
  std::uint64_t boundWithReload() const { return bound + knownCallerReload; }
  /// What a deadline is held against.
  std::uint64_t latestEnd() const { return boundWithReload() + collection; }
};

}  // namespace jopt
