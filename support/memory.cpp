#include "support/memory.h"

#ifdef JOPT_JEMALLOC
#include <fmt/core.h>
#include <jemalloc/jemalloc.h>
#endif

namespace jopt {

void releaseFreedMemory() {
#ifdef JOPT_JEMALLOC
  mallctl(fmt::format("arena.{}.purge", MALLCTL_ARENAS_ALL).c_str(), nullptr, nullptr, nullptr, 0);
#endif
}

}  // namespace jopt
