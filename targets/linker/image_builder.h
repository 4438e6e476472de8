#pragma once

#include "targets/linker/layout.h"
#include "targets/linker/obstacles.h"

namespace jopt {

/// The methods that the boot code finds by pointer. Those that are absent are null.
struct BootMethods {
  const Method* boot = nullptr;
  const Method* main = nullptr;
  std::vector<const Class*> initialised;  ///< In order.
};

/// Fills in the words of a layout. Code with an obstacle halts the processor.
Image buildImage(const ImageLayout& layout, const Target& target, const BootMethods& methods,
                 const std::vector<Obstacle>& obstacles);

}  // namespace jopt
