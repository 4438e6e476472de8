#pragma once

#include "classfile/format/code_layout.h"
#include "classfile/verify/stack_map.h"

namespace jopt {

/// What a Code attribute holds beside the code itself.
struct CodeAnnexes {
  StackMap frames;
  Attributes typeAnnotations;
  std::vector<std::uint16_t> lines;  ///< For each instruction, as the class's LineTable gives them.
};

/// Writes the content of a Code attribute.
void writeCode(ByteWriter& out, const CodeLayout& layout, const CodeAnnexes& annexes, PoolWriter& pool,
               const LdcConstants& constants);

}  // namespace jopt
