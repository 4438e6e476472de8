#include "optimizer/goals/method_price.h"

#include "ir/graph/cfg.h"
#include "targets/prices.h"

namespace jopt {
namespace {

MethodPrice::Paths pathsOf(const Cfg& cfg, const Lowered& lowered, const std::vector<double>& cycles) {
  MethodPrice::Paths paths{cfg.graph(), LoopTree(cfg.graph()), reversePostorder(cfg.graph())};
  for (const Cfg::Block& block : cfg.blocks()) {
    double sum = 0;
    for (InstructionIndex i = block.begin; i < block.end; ++i) sum += cycles[i];
    paths.costs.push_back(lowered.frequencies[block.begin] > 0 ? std::optional(PathTime::of(sum))
                                                               : std::nullopt);
  }
  paths.loopCosts.resize(paths.loops.loops().size(), {usualBackEdges});
  for (const auto& [header, backEdges] : lowered.backEdges) {
    const LoopId loop = paths.loops.loopHeadedBy(cfg.blockOf(header));
    if (loop != noLoop) paths.loopCosts[loop].backEdges = static_cast<double>(backEdges);
  }
  return paths;
}

}  // namespace

MethodPrice::MethodPrice(const Context& context, const Method& method, const Lowered& lowered, bool withPaths)
    : bytes(codeLength(*lowered.code)) {
  const Code& code = *lowered.code;
  const LinkedCode linked = context.link.linkTrial(method.owner, code);
  linkedBytes = linked.bytes;
  std::optional<Cfg> cfg;
  if (withPaths) cfg.emplace(code);

  std::vector<double> cycles;
  cycles.reserve(code.instructions.size());
  for (InstructionIndex i = 0; i < code.instructions.size(); ++i) {
    const Instruction& instruction = code.instructions[i];
    const MachineOpcode opcode = linked.instructions[i].opcode;
    const bool isCall = isInvoke(instruction.opcode) || context.target.isSoftware(opcode);
    const CallTargets* targets = isCall ? &context.calls.targets(method.owner, instruction) : nullptr;
    const InstructionPrice price =
        priceOf(context.target, opcode, targets && !targets->methods.empty()).value_or(InstructionPrice());
    std::uint64_t own = price.cycles;
    if (price.stated && instruction.opcode == Opcode::lookupswitch)
      own += price.stated->cyclesPerStep * instruction.cases().size();
    cycles.push_back(static_cast<double>(own));
    // Without the paths, a handler's body has no other place to count.
    ownCycles +=
        lowered.frequencies[i] *
        static_cast<double>(isCall && !price.stated ? context.cyclesOf(method.owner, instruction) : own);
    if (isCall && (price.stated || !targets->methods.empty())) {
      calls.push_back(
          {cfg ? cfg->blockOf(i) : noVertex, lowered.frequencies[i], targets, opcode, price.stated});
    }
  }
  if (cfg) paths = pathsOf(*cfg, lowered, cycles);
}

}  // namespace jopt
