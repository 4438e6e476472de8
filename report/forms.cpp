#include "report/forms.h"

#include <fmt/format.h>

#include "classfile/model/listing.h"
#include "ir/editing/facts.h"
#include "ir/graph/cfg.h"
#include "ir/ssa/builder.h"
#include "ir/ssa/frequency.h"
#include "ir/ssa/text.h"
#include "report/numbers.h"

namespace jopt {
namespace {

std::string blockList(std::string_view label, std::span<const Vertex> blocks) {
  return blocks.empty() ? "" : fmt::format("  {} b{}", label, fmt::join(blocks, " b"));
}

std::string blockHeading(const Cfg& cfg, Vertex block, const DominatorTree& dominators,
                         const DominatorTree& postDominatorTree, const LoopTree& loops) {
  std::string text = fmt::format("b{}:{}", block, blockList("from", cfg.graph().predecessors(block)));
  if (!dominators.isReachable(block)) return text + "  unreachable";
  if (dominators.parent(block) != noVertex) text += fmt::format("  dominator b{}", dominators.parent(block));
  if (postDominatorTree.parent(block) < cfg.blocks().size()) {
    text += fmt::format("  post-dominator b{}", postDominatorTree.parent(block));
  }
  if (const LoopId loop = loops.loopOf(block); loop != noLoop) {
    text += fmt::format("  {}loop b{} (depth {})", loops[loop].irreducible ? "irreducible " : "",
                        loops[loop].header, loops[loop].depth);
  }
  return text;
}

std::string cyclesText(const Target& target, MachineOpcode opcode) {
  if (!target.implements(opcode)) return "not implemented";
  const std::optional<std::uint64_t> cycles = target.cycles(opcode);
  return (cycles ? counted(*cycles, "cycle") : "unknown") + (target.isSoftware(opcode) ? " + handler" : "");
}

}  // namespace

std::string cfgForm(const Method& method) {
  const Cfg cfg(*method.code);
  const DominatorTree dominators(cfg.graph());
  const DominatorTree postDominatorTree = postDominators(cfg.graph());
  const LoopTree loops(cfg.graph());
  std::string text = fullName(method.ref()) + '\n';
  for (Vertex id = 0; id < cfg.blocks().size(); ++id) {
    const Cfg::Block& block = cfg.blocks()[id];
    text += blockHeading(cfg, id, dominators, postDominatorTree, loops) + '\n';
    for (InstructionIndex at = block.begin; at < block.end; ++at) {
      text += fmt::format("{:5}: {}\n", at, textOf(method.code->instructions[at]));
    }
    const std::string edges =
        blockList("to", block.successors) + blockList("on exception to", block.handlers);
    if (!edges.empty()) text += fmt::format("     {}\n", edges);
  }
  return text;
}

std::string ssaForm(const Method& method) {
  std::optional<ssa::Function> function = ssa::build(method, *method.code);
  if (!function) return fullName(method.ref()) + "\n  has subroutines, and so no SSA form\n";
  ssa::attachFacts(*function, *method.code);
  ssa::estimateProbabilities(*function, ssa::ControlFlow(*function));
  return fullName(method.ref()) + '\n' + ssa::toText(*function);
}

std::string linkedForm(const Method& method, const LinkModel& model, const Target& target) {
  const LinkedCode& linked = model.linked(method);
  std::string text = fmt::format("{}  // {}, {}, {}\n", fullName(method.ref()), counted(linked.bytes, "byte"),
                                 counted(linked.words(), "word"),
                                 counted(target.cache().blocksFor(linked.words()), "cache block"));
  for (InstructionIndex at = 0; at < linked.instructions.size(); ++at) {
    const auto [opcode, offset] = linked.instructions[at];
    const Instruction& instruction = method.code->instructions[at];
    const std::string symbolic = textOf(instruction);
    const std::string operand = symbolic.substr(std::min(symbolic.find(' '), symbolic.size()));
    text += fmt::format("{:5}: {:<48} // byte {}, {}\n", at, std::string(machineOpcodeName(opcode)) + operand,
                        offset, cyclesText(target, opcode));
  }
  return text;
}

std::string callsForm(const Method& method, const CallGraph& calls) {
  std::string text = fullName(method.ref());
  if (!calls.isReachable(method)) return text + "  // unreachable\n";
  text += calls.isRecursive(method) ? "  // recursive\n" : "\n";
  for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
    const Instruction& instruction = method.code->instructions[at];
    const CallTargets& targets = calls.targets(method.owner, instruction);
    if (targets.methods.empty() && targets.complete) continue;
    text += fmt::format("{:5}: {}\n", at, textOf(instruction));
    for (const Method* callee : targets.methods)
      text += fmt::format("         {}\n", fullName(callee->ref()));
    if (!targets.complete) text += "         code that cannot be seen\n";
  }
  return text;
}

}  // namespace jopt
