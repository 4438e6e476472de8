#include "optimizer/context/context.h"

#include <algorithm>

#include "analysis/calls/caught_faults.h"
#include "analysis/values/program/summary.h"
#include "analysis/waiting/kept_times.h"
#include "ir/checks.h"
#include "targets/prices.h"

namespace jopt {
namespace {

bool mayCatchDivisionByZero(const CallGraph& calls) {
  bool catches = false;
  bool divides = false;
  for (const Method* method : calls.methods()) {
    if (calls.semantics().isInRuntimePackage(method->owner)) continue;
    catches |= (faultsCaughtIn(*method->code) & fault::divisor) != 0;
    const auto dividesByVariable = [](const Instruction& divisor, const Instruction& next) {
      return checksOf(next.opcode).divisor && !isPush(divisor.opcode);
    };
    divides |= std::ranges::adjacent_find(method->code->instructions, dividesByVariable) !=
               method->code->instructions.end();
  }
  return catches && divides;
}

}  // namespace

Context::Context(const Program& whole, const Target& processor, const Usage& usage,
                 std::set<std::string> disabled, const std::shared_ptr<ssa::FunctionCache>& functions)
    : Analyses(whole, processor.semantics(), usage, functions),
      program(whole),
      target(processor),
      initialisation(effects.initialisation()),
      link(whole, processor),
      lateFaults(calls, processor),
      keptTimes(methodsThatKeepTheirTime(calls, effects, values)),
      fieldFaultsMayHang(!processor.semantics().faultsAreExceptions() && mayCatchDivisionByZero(calls)),
      disabledKinds(std::move(disabled)) {}

Effect Context::effectOf(const ssa::Function& function, ssa::Value value) const {
  if (function[value].kind != ssa::NodeKind::Operation) return {};
  Effect effect = effects.of(function, value);
  if (function[value].cannotFault && !effect.barrier) effect.throws = false;
  // The verifier wants an object constructed even if its constructor does nothing.
  effect.writes |= function[value].is(Opcode::invokespecial) && function[value].member().name == "<init>";
  return effect;
}

bool Context::readsClock(const ssa::Function& function, std::span<const ssa::BlockId> blocks) const {
  return std::ranges::any_of(blocks, [&](ssa::BlockId block) {
    return std::ranges::any_of(function.blocks[block].body,
                               [&](ssa::Value value) { return effectOf(function, value).readsClock; });
  });
}

bool Context::outlasts(const Field& field, const ssa::Function& function, ssa::Value barrier) const {
  const ssa::Node& node = function[barrier];
  const Symbol user = function.method->owner;
  if (!isInvoke(node.opcode))
    return node.opcode != Opcode::invokedynamic && !isPush(node.opcode) &&
           values.summary().outlastsBarrier(field, {});
  if (const std::optional<Intrinsic> intrinsic = target.semantics().intrinsic(node.member()))
    return (intrinsic == Intrinsic::Read || intrinsic == Intrinsic::Write) &&
           values.summary().outlastsBarrier(field, {});
  const CallTargets& targets = calls.targets(user, node.opcode, node.member());
  return targets.complete && !targets.methods.empty() &&
         values.summary().outlastsBarrier(field, targets.methods);
}

bool Context::detectsNull(const ssa::Function& function, const ssa::Node& operation) const {
  return target.semantics().detectsNull(program, function.method->owner, operation.asInstruction());
}

std::uint64_t Context::cyclesOf(Symbol owner, const Instruction& instruction) const {
  constexpr InstructionPrice guessed{1000};
  return priceOf(target, link.opcodeOf(owner, instruction), false).value_or(guessed).cycles;
}

std::uint64_t Context::cyclesOf(const ssa::Function& function, Opcode opcode) const {
  return cyclesOf(function.method->owner, {.opcode = opcode});
}

}  // namespace jopt
