#pragma once

#include <cstddef>
#include <functional>

namespace jopt {

/// Runs `body` for each index below `count`. If several throw, the exception of the lowest index comes out.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& body);

/// Runs `work` with at most `jobs` threads for its parallel loops; 0 means one for each core.
void withThreads(unsigned jobs, const std::function<void()>& work);

}  // namespace jopt
