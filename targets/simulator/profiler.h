#pragma once

#include <tuple>
#include <unordered_map>

#include "ir/graph/cfg.h"
#include "ir/graph/loops.h"
#include "targets/profile.h"
#include "targets/simulator/observer.h"

namespace jopt {

/// Counts what a run does.
class Profiler final : public Observer {
 public:
  explicit Profiler(const Program& program) : program_(program) {}

  Profile takeProfile();

  void entered(const MachineState& machine, const ActiveCall& call) override;
  void left(const MachineState& machine, const ActiveCall& call, const Departure& how) override;
  bool watches(const Method&) const override { return true; }
  void executing(const MachineState& machine, const Method& method, InstructionIndex index) override;

 private:
  struct Profiled {
    explicit Profiled(const Code& code) : cfg(code), loops(cfg.graph()) {
      profile.counts.resize(code.instructions.size());
    }

    Cfg cfg;
    LoopTree loops;
    MethodProfile profile;
  };

  struct Frame {
    std::uint32_t stack;
    Profiled* method;
    InstructionIndex previous = noInstruction;
    std::map<InstructionIndex, std::uint64_t> backEdges;  ///< By header, since the loop was entered.
  };

  struct Context {
    std::vector<Frame> frames;
    ContextClock charged;
  };

  /// Gives the running call stack what its context has spent up to `clock`.
  Context& chargeUpTo(const MachineState& machine, const ContextClock& clock);
  static void countRounds(Frame& frame, InstructionIndex index);

  const Program& program_;
  std::vector<StackProfile> stacks_;
  std::map<std::tuple<std::uint32_t, InstructionIndex, const Method*>, std::uint32_t> stackPositions_;
  std::unordered_map<const Method*, Profiled> methods_;
  std::unordered_map<ContextId, Context> contexts_;
};

}  // namespace jopt
