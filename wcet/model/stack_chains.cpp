#include "wcet/model/stack_chains.h"

#include "classfile/model/stack_depths.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

std::uint64_t wordsBelowOperands(const Target& target, const Method& method) {
  return std::max(method.code->maxLocals, method.argumentWords()) + target.limits().frameWords;
}

}  // namespace

/// The arguments on the operand stack become the callee's first locals.
std::uint64_t StackChains::baseOf(const Method& method, InstructionIndex call) {
  std::vector<unsigned>& operands = operandWords_[&method];
  if (operands.empty()) operands = stackDepths(*method.code);
  return wordsBelowOperands(timed_.target(), method) + operands[call] -
         stackEffectOf(method.code->instructions[call]).poppedWords;
}

StackChain StackChains::through(const Method& method, InstructionIndex call, const StackChain& callee) {
  return StackChain{baseOf(method, call), {method.ref()}} + callee;
}

const StackChain& StackChains::below(const Walk& walk) {
  if (const auto known = below_.find(&walk); known != below_.end()) return known->second;
  StackChain chain = below(walk, std::vector<bool>(walk.shape->code.instructions.size(), true));
  return below_[&walk] = std::move(chain);
}

StackChain StackChains::below(const Walk& walk, const std::vector<bool>& counts) {
  const Method& method = walk.shape->method;
  const std::uint64_t frame = wordsBelowOperands(timed_.target(), method) + method.code->maxStack;
  StackChain deepest{frame, {method.ref()}};
  for (const auto& [at, callee] : walk.arcs.calls) {
    if (!counts[at]) continue;
    if (callee == nullptr) {
      deepest.recursion = method.ref();
      continue;
    }
    StackChain chain = through(method, at, below(*callee));
    // The hardware calls the handler of a fault on top of the operands.
    if (callee->path.aboveFault && !walk.path.aboveFault) chain.words += method.code->maxStack;
    deepest.raiseTo(chain);
  }
  for (const InstructionIndex at : walk.arcs.collections) {
    if (counts[at]) deepest.raiseTo({frame + collectorWords_, {method.ref()}});
  }
  for (const Arc& arc : walk.arcs.all()) {
    if (!arc.call || !counts[arc.last()]) continue;
    const unsigned stated = arc.call->handler != nullptr ? arc.call->handler->stackWords : 0;
    deepest.raiseTo({frame + std::max(stated, arc.call->unwindingStackWords), {method.ref()}});
  }
  return deepest;
}

/// A thread has a stack of its own, and where an interrupt comes is not known.
bool StackChains::startsStack(const Method& method) const {
  const Description& description = timed_.target().description();
  return (description.threads && method.owner == description.threads->owner) ||
         (description.image && method.owner == description.image->faultClass);
}

const StackChain& StackChains::above(const Method& method) {
  const auto [known, isNew] = above_.try_emplace(&method);
  StackChain& deepest = known->second;
  if (!isNew || startsStack(method)) return deepest;
  const CallGraph& calls = timed_.calls();
  StackChain found;
  if (method.isStatic() && method.name == "main" && method.owner == calls.usage().mainClass) {
    for (const Root& root : calls.semantics().roots(calls.program())) {
      const std::optional<ImageFormat>& image = timed_.target().description().image;
      if (image && root.method->code && image->boot.matches(root.method->ref()))
        found = {wordsBelowOperands(timed_.target(), *root.method), {root.method->ref()}};
    }
  }
  for (const Method* caller : calls.callers(method)) {
    if (caller == &method) continue;
    const std::vector<Instruction>& code = caller->code->instructions;
    for (InstructionIndex at = 0; at < code.size(); ++at) {
      if (isInvoke(code[at].opcode) &&
          std::ranges::count(calls.targets(caller->owner, code[at]).methods, &method) != 0)
        found.raiseTo(above(*caller) + through(*caller, at, {}));
    }
  }
  return deepest = std::move(found);
}

}  // namespace jopt
