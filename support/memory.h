#pragma once

namespace jopt {

/// Gives the system the pages that the allocator holds for reuse.
void releaseFreedMemory();

}  // namespace jopt
