#pragma once

#include <memory>
#include <vector>

#include "classfile/format/pool_writer.h"

namespace jopt {

/// Code as it goes into a class file.
struct CodeLayout {
  std::shared_ptr<const Code> code;  ///< A branch that cannot reach its target has become one over a goto.
  std::vector<unsigned> offsets;     ///< Of each instruction, and of the end.

  unsigned length() const { return offsets.back(); }
  unsigned sizeAt(InstructionIndex at) const { return offsets[at + 1] - offsets[at]; }
};

CodeLayout layOutCode(std::shared_ptr<const Code> code, const LdcConstants& constants);

/// Without the instructions that no path reaches, for which there is no stack map.
std::shared_ptr<const Code> withoutUnreachableCode(std::shared_ptr<const Code> code);

}  // namespace jopt
