#pragma once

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

std::vector<MatchedLoop> matchLoops(const FactAttacher& method, const JavaSource& source);

/// Whether the line holds the statement's head, or the `while` that ends it.
bool isHeadOf(const JavaSource::LoopStatement& statement, std::uint32_t line);

}  // namespace jopt
