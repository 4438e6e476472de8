#include "optimizer/stack/frame_use.h"

#include <algorithm>
#include <utility>

#include "analysis/reach/reachability.h"
#include "classfile/model/stack_depths.h"

namespace jopt {

FrameUse::FrameUse(const Context& context, const Method& method, std::shared_ptr<const Code> used)
    : code(std::move(used)), heights(code->instructions.size()) {
  const unsigned links = context.target.limits().frameWords;
  const unsigned belowOperands = std::max(code->maxLocals, method.argumentWords()) + links;
  words = belowOperands + code->maxStack;
  const std::vector<unsigned> depths = stackDepths(*code);
  for (InstructionIndex at = 0; at < heights.size(); ++at) {
    if (depths[at] == unreachedDepth) continue;
    const Instruction& instruction = code->instructions[at];
    const auto [popped, pushed] = stackEffectOf(instruction);
    const unsigned base = belowOperands + depths[at] - popped;
    heights[at] = base + std::max(popped, pushed);

    const MachineOpcode opcode = context.link.opcodeOf(method.owner, instruction);
    if (!isInvoke(instruction.opcode) && !context.target.isSoftware(opcode)) continue;
    const CallTargets& targets = context.calls.targets(method.owner, instruction);
    bool isSeen = targets.complete;
    for (const Method* target : targets.methods) {
      if (target->code && !context.calls.reachability().isOpaque(*context.program.findClass(target->owner))) {
        calls.push_back({at, target, base});
      } else if (isObjectConstructor(*target)) {
        heights[at] += links;
      } else {
        isSeen = false;
      }
    }
    if (!isSeen) calls.push_back({at, nullptr, base});
    const StatedHandler* stated = targets.methods.empty() ? context.target.statedHandler(opcode) : nullptr;
    if (!stated) continue;
    heights[at] = std::max(heights[at], base + popped + stated->stackWords);
    statedFrames[at] = base + popped + links;
  }
}

}  // namespace jopt
