#pragma once

#include "classfile/model/code.h"
#include "ir/graph/digraph.h"

namespace jopt {

/// The basic blocks of bytecode, in the order of the code. Blocks end at jumps and at the bounds of handler
/// ranges, not at calls. Block 0 starts at instruction 0, so it may have predecessors.
class Cfg {
 public:
  struct Block {
    InstructionIndex begin;
    InstructionIndex end;
    std::vector<Vertex> successors;  ///< Without an exception, each once; the target of a branch is first.
    std::vector<Vertex> handlers;    ///< Those that cover the block, in the order that they are tried.
  };

  explicit Cfg(const Code& code);

  const std::vector<Block>& blocks() const { return blocks_; }
  Vertex blockOf(InstructionIndex instruction) const { return blockOf_[instruction]; }
  /// With the edges to handlers.
  const Digraph& graph() const { return graph_; }

 private:
  std::vector<Block> blocks_;
  std::vector<Vertex> blockOf_;
  Digraph graph_;
};

/// Whether the instruction can throw on a JVM, whatever its operands. Returns are taken not to.
bool canThrow(const Instruction& instruction);

/// Whether pushing the constant runs code or loads a class.
bool needsResolution(const Constant& constant);

}  // namespace jopt
