#pragma once

#include "analysis/graph/digraph.h"
#include "classfile/code.h"

namespace jopt {

/// The basic blocks of bytecode, in the order of the code. Blocks end at jumps and at the bounds of handler
/// ranges, not at calls. Block 0 starts at instruction 0, so it may have predecessors.
class Cfg {
 public:
  struct Block {
    InstructionIndex begin;
    InstructionIndex end;
    std::vector<Vertex> successors;  ///< Without an exception.
    std::vector<Vertex> handlers;    ///< Those that cover the block, in the order that they are tried.
  };

  explicit Cfg(const Code& code);

  const std::vector<Block>& blocks() const;
  Vertex blockOf(InstructionIndex instruction) const;
  /// With the edges to handlers.
  const Digraph& graph() const;
};

}  // namespace jopt
