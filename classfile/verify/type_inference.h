#pragma once

#include <optional>
#include <vector>

#include "classfile/verify/types.h"
#include "classfile/verify/verifier.h"

namespace jopt {

/// Class files from this version on carry stack maps.
constexpr unsigned stackMapVersion = 50;

/// A run of instructions that is entered only at its start, and lies wholly inside or outside each handler's
/// range.
struct TypedBlock {
  InstructionIndex begin;
  InstructionIndex end;
  bool isJumpTarget = false;  ///< Of a jump, a switch or a handler.
  std::vector<const ExceptionHandler*> handlers;
  std::optional<TypeFrame> entry;  ///< Nothing if the block cannot be reached.
};

struct InferredTypes {
  std::vector<TypedBlock> blocks;
  std::vector<std::uint32_t> blockOf;  ///< For each instruction.
  /// If only a class is missing, the frames are complete, and may hold Unresolved types.
  std::optional<VerifyFailure> failure;
};

/// Finds the most specific frame at the start of each block, by iterating to a fixed point.
InferredTypes inferTypes(const Program& program, const Method& method, const Code& code);

}  // namespace jopt
