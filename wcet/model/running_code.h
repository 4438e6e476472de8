#pragma once

#include "wcet/model/route_builder.h"
#include "wcet/model/stack_chains.h"

namespace jopt {

/// The code that a task can run once the threads have started, whether or not it ever ends.
class RunningCode {
 public:
  /// The builder's entry must have been walked. If that starts the threads, what comes before is left out.
  RunningCode(RouteBuilder& builder, StackChains& stacks);

  const StackChain& stack() const { return stack_; }
  bool collects() const;

  /// A place from which interrupts are off. Its route is null if they may stay so beyond its method.
  struct Stretch {
    const Walk* walk;
    InstructionIndex start;
    const Route* route;
  };
  std::vector<Stretch> stretches() const;
  /// Interrupts are taken only between bytecodes.
  std::uint64_t longestBytecode() const;

 private:
  bool startsMission(const Walk& walk);
  StackChain addAfterStart(const Walk& walk, StackChains& stacks);
  void add(const Walk& walk, const std::vector<bool>& instructions);

  RouteBuilder& builder_;
  std::map<const Walk*, bool> startsMission_;
  std::map<CallPaths::Visit, std::pair<const Walk*, std::vector<bool>>> running_;
  StackChain stack_;
};

}  // namespace jopt
