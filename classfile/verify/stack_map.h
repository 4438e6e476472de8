#pragma once

#include <vector>

#include "classfile/verify/type_inference.h"

namespace jopt {

/// An entry of a StackMapTable. A long or a double is one element here.
struct StackMapFrame {
  InstructionIndex at;
  bool isFull = false;  ///< If not, the locals are those of the frame before, chopped or added to.
  unsigned choppedLocals = 0;
  std::vector<FrameType> locals;  ///< All, or those added.
  std::vector<FrameType> stack;
};

using StackMap = std::vector<StackMapFrame>;

/// The frames for code whose every block is reachable. Dead locals are left out, so that the JVM loads no
/// class for their sake. Throws BadInput if a type depends on a missing class.
StackMap stackMapOf(const Method& method, const Code& code, const InferredTypes& types);

}  // namespace jopt
