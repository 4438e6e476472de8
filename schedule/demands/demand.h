#pragma once

#include <set>
#include <string>

#include "wcet/model/route.h"
#include "wcet/model/stack_chain.h"

namespace jopt {

/// A time for which a task keeps the interrupts off.
struct Blocking {
  std::uint64_t cycles = 0;
  const Method* method = nullptr;  ///< Null for a single bytecode.
  std::string place;
};

/// What one task takes of the processor.
struct Demand {
  Spending job;
  std::uint64_t reload = 0;  ///< What its misses of the method cache can grow by with each preemption.
  Blocking blocking;
  StackChain stack;              ///< From the bottom, with the handlers and the scheduler on top.
  std::uint64_t savedWords = 0;  ///< That the scheduler can have to copy.
  bool collects = false;
  bool enablesInterrupts = false;  ///< So that a handler can be preempted.
  std::set<FactSource> facts;
};

/// What the scheduler takes, from the interrupt to the next bytecode of a thread.
struct SwitchCosts {
  std::vector<std::uint64_t> byThreadsPassed;  ///< Empty without threads.
  std::uint64_t perWord = 0;

  std::uint64_t of(std::size_t threadsPassed, std::uint64_t words) const {
    return byThreadsPassed.empty()
               ? 0
               : byThreadsPassed[std::min(threadsPassed, byThreadsPassed.size() - 1)] + perWord * words;
  }
};

}  // namespace jopt
