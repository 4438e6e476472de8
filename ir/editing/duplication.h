#pragma once

#include <span>

#include "ir/ssa/function.h"

namespace jopt::ssa {

/// Copies a region that is entered only at its first block. The caller redirects edges to the copies, and
/// then calls `repairUses`, which joins each value with its copies wherever it is used outside the region.
class Duplicator {
 public:
  /// The landing blocks of the region's handlers are copied with it.
  Duplicator(Function& function, std::span<const BlockId> region);

  /// The copy of each block of the region, by the id of the original. Its edges out lead where the original's
  /// do.
  std::vector<BlockId> copy();
  void repairUses();

 private:
  struct Copy {
    std::vector<BlockId> blocks;
    std::vector<Value> values;
  };

  Function& function_;
  std::vector<BlockId> region_;
  std::vector<Copy> copies_;
};

/// Copies blocks of `source` to the end of `function`, with their facts. If the two differ, it takes all
/// blocks. `values` maps the values of `source`: it holds those that stand for others, gains those that the
/// blocks define, and a value without an entry stays itself (a constant is made anew). Returns the new id of
/// each block, or noBlock.
std::vector<BlockId> copyBlocks(const Function& source, std::span<const BlockId> blocks, Function& function,
                                std::vector<Value>& values);

}  // namespace jopt::ssa
