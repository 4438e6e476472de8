#pragma once

#include <cstdint>
#include <unordered_set>
#include <vector>

#include "optimizer/context/context.h"

namespace jopt {

/// Words of the stack. Sums stay far from overflowing, and one that holds `unknownDepth` is at least that.
using StackDepth = std::uint64_t;
constexpr StackDepth unknownDepth = StackDepth{1} << 32;

/// Where chains of calls begin on JOP's stack.
struct StackRoots {
  struct Root {
    const Method* method;
    StackDepth base;
  };

  /// `unseenWords` stands in for the depth of code that cannot be seen.
  StackRoots(const Context& context, StackDepth unseenWords);

  /// Whether the call can run the callee, of which the call graph knows only that it is a `Runnable`.
  bool canCall(const Method& caller, const Instruction& call, const Method& callee) const;

  std::vector<Root> bottoms;
  /// Interrupts and faults. One root of each layer may lie on top of any chain, since a handler that leaves a
  /// monitor can be interrupted.
  std::vector<std::vector<Root>> layers;
  /// The boot code calls these by their addresses.
  std::vector<const Method*> calledAtBoot;
  /// For boot, dispatch and the scheduler, where the runtime is not there to be measured.
  StackDepth missingRuntimeWords = 0;

 private:
  void addInterrupts(const Context& context);
  bool startsThreads(const Context& context, const Method& method) const;
  void addFaults(const Context& context);
  void addBottoms(const Context& context, StackDepth unseenWords);

  const Method* boot_ = nullptr;
  std::unordered_set<const Method*> dispatchers_;
  std::unordered_set<const Method*> bodies_;  ///< Of threads and interrupt handlers.
  std::unordered_set<const Method*> runtimeBodies_;
};

}  // namespace jopt
