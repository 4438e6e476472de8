#pragma once

#include <vector>

#include "classfile/format/pool_reader.h"
#include "classfile/model/code.h"

namespace jopt {

struct DecodedCode {
  Code code;
  std::vector<unsigned> offsets;              ///< Of each instruction, and of the end.
  std::vector<RawAttribute> otherAttributes;  ///< All but the tables of lines and variables.
};

/// Reads the content of a Code attribute. Each instruction gets its line in `method` as its origin.
DecodedCode readCode(std::string_view content, PoolReader& pool, const MemberRef& method, Symbol sourceFile);

}  // namespace jopt
