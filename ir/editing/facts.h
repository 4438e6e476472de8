#pragma once

// Flow facts in SSA form. A fact says that control passes its marks at most so often in each scope. A mark is
// a node that does nothing, or stands for the back edges of a header. It is copied with its block and never
// moves, so the copies of a mark add up to what it counted:
//
//     if (rare) { count 2 per call; ... }    unrolls to    if (rare) { count 2 per call #0; ... }
//                                                          if (rare) { count 2 per call #0; ... }
//
// To lose a mark is always safe. Only this folder changes facts, and no pass may act on one.

#include <span>

#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// Gives a function that was just built from `code` the facts of that code.
void attachFacts(Function& function, const Code& code);

/// A mark, or a node with stated ranges, and the instruction that it has become.
struct PlacedNode {
  InstructionIndex at;
  Value value;
};

inline bool bearsFacts(const Node& node) {
  return node.kind == NodeKind::Mark || node.stated != 0;
}

/// The facts for the code of a tidy function. `starts` goes by block, and `layout` lists those that are in
/// it.
FlowFacts placedFacts(const Function& function, std::span<const BlockId> layout,
                      std::span<const InstructionIndex> starts, std::span<const PlacedNode> nodes);

/// Adds a bound for each entry of a loop, unless it has one that is no weaker.
void boundLoop(Function& function, BlockId header, std::uint64_t backEdges, const FactSource& source);

/// Whether the node is the mark of a `never`.
bool isNeverPassed(const Function& function, Value value);

/// Brings facts in line with loops that have changed. It must run before a former header is merged or
/// bypassed.
void tidyFacts(Function& function, const ControlFlow& flow);

/// Gives the fact a scope that holds whenever its own starts at most once in each iteration of `around`.
void widenScope(Fact& fact, const LoopTree& loops, LoopId around);

/// Lets a mark name a copy of its fact, which can then change without the other marks.
Fact& separateFact(Function& function, FactId& mark);

/// Whether the formulas of `source` can be stated in `function`, where `arguments` are its parameters.
bool canCarryFacts(const Function& source, const Function& function, const Values& arguments);

/// The part of copyBlocks that gives the copies their facts. A fact whose scope was copied too is copied, and
/// the marks of any other add up. A formula that `function` cannot state is lost.
void copyFacts(const Function& source, Function& function, std::span<const BlockId> copyOf,
               std::span<const Value> values);

/// The part of `compact` that drops the facts which nothing names. `newBlock` goes by the old ids.
void compactFacts(Function& function, std::span<const BlockId> newBlock);

}  // namespace jopt::ssa
