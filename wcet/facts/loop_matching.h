#pragma once

#include <span>
#include <vector>

#include "wcet/facts/fact_attacher.h"
#include "wcet/facts/java_source.h"

namespace jopt {

/// A loop of the bytecode, with the statements that it was compiled from, outermost first. There are several
/// where a loop starts with another, since both then jump back to one instruction.
struct MatchedLoop {
  LoopId loop;
  std::vector<const JavaSource::LoopStatement*> statements;
};

/// Indexed by LoopId.
std::vector<MatchedLoop> matchLoops(const FactAttacher& method, const JavaSource& source);

/// `outer` counts the statements around a position of the source. This gives the number of loops of the
/// bytecode, from `innermost` outwards, that lie within the last of them. It can be fewer: code that ends in
/// `break` is in no cycle, and a loop that shares its header is not entered on its own.
unsigned outerInBytecode(unsigned outer, std::size_t position, const JavaSource& source, LoopId innermost,
                         const LoopTree& tree, std::span<const MatchedLoop> loops);

/// Whether the line holds the statement's head, or the `while` that ends it.
bool isHeadOf(const JavaSource::LoopStatement& statement, std::uint32_t line);

}  // namespace jopt
