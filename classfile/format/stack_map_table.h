#pragma once

#include <string>
#include <vector>

#include "classfile/format/pool_reader.h"
#include "classfile/format/pool_writer.h"
#include "classfile/verify/stack_map.h"

namespace jopt {

// The content of a StackMapTable attribute. `offsets` has the byte offset of each instruction.

StackMap readStackMapTable(std::string_view content, PoolReader& pool, const std::vector<unsigned>& offsets);
void writeStackMapTable(ByteWriter& out, const StackMap& frames, PoolWriter& pool,
                        const std::vector<unsigned>& offsets);

/// The instruction at a byte offset. Throws BadInput if none starts there.
InstructionIndex indexOfOffset(const std::vector<unsigned>& offsets, unsigned offset);

}  // namespace jopt
