#include "optimizer/context/context.h"

#include <algorithm>

#include "analysis/initialisation/initialiser_ties.h"
#include "analysis/waiting/kept_times.h"

namespace jopt {

Context::Context(const Program& whole, const Target& processor, const Usage& usage,
                 std::set<std::string> disabled)
    : program(whole),
      target(processor),
      calls(whole, processor.semantics(), usage),
      effects(calls),
      values(calls, effects),
      link(whole, processor),
      lateFaults(calls, processor),
      orderingInitialisers(methodsThatOrderInitialisers(calls)),
      keptTimes(methodsThatKeepTheirTime(calls, effects, values)),
      disabledKinds(std::move(disabled)) {}

Effect Context::effectOf(const ssa::Function& function, ssa::Value value) const {
  if (function[value].kind != ssa::NodeKind::Operation) return {};
  Effect effect = effects.of(function, value);
  if (function[value].cannotFault && !effect.barrier) effect.throws = false;
  return effect;
}

bool Context::readsClock(const ssa::Function& function, std::span<const ssa::BlockId> blocks) const {
  return std::ranges::any_of(blocks, [&](ssa::BlockId block) {
    return std::ranges::any_of(function.blocks[block].body,
                               [&](ssa::Value value) { return effectOf(function, value).readsClock; });
  });
}

bool Context::detectsNull(const ssa::Function& function, const ssa::Node& operation) const {
  return target.semantics().detectsNull(program, function.method->owner, operation.asInstruction());
}

std::uint64_t Context::cyclesOf(Symbol owner, const Instruction& instruction) const {
  constexpr std::uint64_t unstatedHandlerCycles = 1000;
  const MachineOpcode opcode = link.opcodeOf(owner, instruction);
  const std::uint64_t own = target.cycles(opcode).value_or(unstatedHandlerCycles);
  if (!target.isSoftware(opcode)) return own;
  const StatedHandler* handler = target.statedHandler(opcode);
  return own + (handler ? handler->cycles : unstatedHandlerCycles);
}

std::uint64_t Context::cyclesOf(const ssa::Function& function, Opcode opcode) const {
  return cyclesOf(function.method->owner, {.opcode = opcode});
}

}  // namespace jopt
