#pragma once

#include <memory>
#include <string_view>
#include <vector>

#include "classfile/format/bytes.h"
#include "classfile/model/class.h"

// The class attribute in which origins and flow facts travel with the code. It names nothing in the constant
// pool, so no linker follows it, and tools that rebuild the pool leave it intact.

namespace jopt {

constexpr std::string_view joptAttributeName = "jopt.Facts";

struct WrittenMethod {
  MemberRef method;
  std::shared_ptr<const Code> code;
};

void writeJoptAttribute(ByteWriter& out, Symbol sourceFile, const std::vector<WrittenMethod>& methods,
                        const MemberFacts& memberFacts);

/// Gives the methods of `type` their origins and facts. Throws BadInput if one is not as jopt wrote it.
MemberFacts readJoptAttribute(std::string_view content, Class& type);

}  // namespace jopt
