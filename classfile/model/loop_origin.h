#pragma once

#include <vector>

#include "classfile/model/opcode.h"
#include "classfile/model/origin.h"

namespace jopt {

/// Finds the line at which a loop was written. Once it is rotated, or its test is inlined, its first
/// instruction is from elsewhere.
class LoopOrigin {
 public:
  /// For each operation of the loop, from the header on.
  void add(Opcode opcode, Origin origin, bool leavesLoop);

  /// With the unrolling. Unknown if no operation had an origin.
  Origin find() const;

 private:
  std::vector<Origin> work_;  ///< Of the operations that no rewrite moves into a loop.
  std::vector<Origin> tests_;
};

}  // namespace jopt
