#pragma once

#include <cstdint>
#include <vector>

#include "classfile/instruction.h"

namespace jopt {

/// Where a fact was stated: a source file or a flow-fact file.
struct FactSource {
  Symbol file;
  std::uint32_t line = 0;
  bool derived = false;  ///< Proved from the method's own code, and not stated by anyone.
  bool operator==(const FactSource&) const = default;
};

/// The back edges to `header` are taken at most `maxBackEdges` times for each entry of the loop at `scope`.
/// That is the loop itself, one that encloses it, or (noInstruction) one call of the method.
struct LoopBound {
  InstructionIndex header;
  InstructionIndex scope;
  std::uint64_t maxBackEdges;
  FactSource source;
  bool operator==(const LoopBound&) const = default;
};

/// The flow facts of one method, bound to its instructions.
struct FlowFacts {
  std::vector<LoopBound> loops;

  /// Whether there is a fact that transformations cannot update, so that the method must keep its code.
  bool pinCode() const { return false; }

  bool operator==(const FlowFacts&) const = default;
};

}  // namespace jopt
