#include "prepare/mend/late_faults.h"

#include <algorithm>
#include <map>
#include <span>

#include "analysis/calls/caught_faults.h"
#include "analysis/values/function_values.h"
#include "ir/graph/closure.h"
#include "ir/ssa/builder.h"
#include "prepare/mend/patches.h"
#include "targets/description/description.h"

namespace jopt {
namespace {

bool hasLateFaults(const Target& target) {
  return std::ranges::any_of(target.description().faults, &FaultTiming::lateCycles);
}

/// As the handler of a synchronized block does.
bool onlyUnlocksAndRethrows(const Code& code, InstructionIndex start) {
  const auto rest = std::span(code.instructions).subspan(start);
  const auto end = std::ranges::find_if_not(rest, [](const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    return isLocalLoad(opcode) || isLocalStore(opcode) || isBetween(opcode, Opcode::pop, Opcode::swap) ||
           opcode == Opcode::monitorexit;
  });
  return end != rest.end() && end->opcode == Opcode::athrow;
}

/// A `finally` counts, since it can see what has run.
bool catchesIndexFault(const Code& code, const ExceptionHandler& handler) {
  if (handler.catchType.empty()) return !onlyUnlocksAndRethrows(code, handler.handler);
  return (faultsCaughtBy(handler.catchType) & fault::index) != 0;
}

bool hasCatcher(const Code& code) {
  return std::ranges::any_of(
      code.handlers, [&](const ExceptionHandler& handler) { return catchesIndexFault(code, handler); });
}

std::vector<std::pair<InstructionIndex, Symbol>> handlersOver(const Code& code, InstructionIndex at) {
  std::vector<std::pair<InstructionIndex, Symbol>> covering;
  for (const ExceptionHandler& handler : code.handlers) {
    if (handler.begin <= at && at < handler.end) covering.emplace_back(handler.handler, handler.catchType);
  }
  return covering;
}

/// Drops the loads whose index the method's own code proves right.
void dropSafeLoads(const Method& method, const Code& code, std::map<InstructionIndex, unsigned>& loads) {
  const std::optional<ssa::Function> function = ssa::build(method, code);
  if (!function) return;
  const ssa::ControlFlow flow(*function);
  if (!flow.loops.isReducible()) return;
  const FunctionValues values(*function, flow, nullptr);
  for (const ssa::BlockId block : flow.order) {
    for (const ssa::Value value : function->blocks[block].body) {
      const ssa::Node& node = (*function)[value];
      if (isArrayLoad(node.opcode) && loads.contains(node.instruction) && !values.canFail(value))
        loads.erase(node.instruction);
    }
  }
}

}  // namespace

LateFaultPadding::LateFaultPadding(const CallGraph& calls, const Target& target)
    : calls_(calls), target_(target) {
  if (!hasLateFaults(target)) return;
  std::unordered_set<const Method*> caught;
  for (const Method* method : calls.methods()) {
    for (const ExceptionHandler& handler : method->code->handlers) {
      if (!catchesIndexFault(*method->code, handler)) continue;
      for (InstructionIndex at = handler.begin; at < handler.end; ++at) {
        for (const Method* callee : calls.targets(method->owner, method->code->instructions[at]).methods)
          addClosure(caught, *callee, [&](const Method& caller) { return calls.callees(caller); });
      }
    }
  }
  hasCatcher_ = !caught.empty();
  for (const Method* method : calls.methods()) {
    if (!caught.contains(method)) uncaught_.insert(method->ref());
  }
}

bool LateFaultPadding::writesToDevice(const Instruction& instruction) const {
  const Semantics& semantics = target_.semantics();
  if (isInvoke(instruction.opcode)) return semantics.intrinsic(instruction.member()) == Intrinsic::Write;
  const Field* field =
      instruction.opcode == Opcode::putfield ? calls_.program().resolveField(instruction.member()) : nullptr;
  return field != nullptr && semantics.isHardwareField(calls_.program(), *field);
}

/// Whether the same handler gets the same state if the instruction `late` runs before the fault of `load`.
bool LateFaultPadding::leavesNoTrace(const Method& method, const Code& code, InstructionIndex load,
                                     InstructionIndex late) const {
  const Opcode opcode = code.instructions[late].opcode;
  const auto covering = handlersOver(code, load);
  if (handlersOver(code, late) != covering || target_.isSoftware(machineOpcode(opcode))) return false;
  if (isLocalStore(opcode) || opcode == Opcode::iinc) return covering.empty();
  if (isConditionalBranch(opcode) || opcode == Opcode::goto_) return code.handlers.empty();
  if (isReturn(opcode)) return covering.empty() && !method.flags.has(Flag::Synchronized);
  return isBetween(opcode, Opcode::nop, Opcode::aload_3) || isBetween(opcode, Opcode::pop, Opcode::dmul) ||
         isBetween(opcode, Opcode::ineg, Opcode::dcmpg) || opcode == Opcode::getstatic;
}

/// Enough to keep the first instruction that must not run from starting in time.
unsigned LateFaultPadding::nopsAfter(const Method& method, const Code& code, InstructionIndex load,
                                     bool mayBeCaught) const {
  const Rewrites& rewrites = target_.description().rewrites;
  const std::uint64_t lateCycles =
      target_.description().faults[rewrites.opcodeOf(code.instructions[load])].lateCycles;
  std::uint64_t start = 0;
  for (InstructionIndex late = load + 1; start < lateCycles && late < code.instructions.size(); ++late) {
    const Instruction& instruction = code.instructions[late];
    if (mayBeCaught ? !leavesNoTrace(method, code, load, late) : writesToDevice(instruction))
      return lateCycles - start;
    if (!fallsThrough(instruction.opcode)) break;
    start += target_.cycles(rewrites.opcodeOf(instruction)).value_or(1);
  }
  return 0;
}

void LateFaultPadding::pad(const Method& method, const Code& code, CodeRewriter& rewriter) const {
  if (!hasLateFaults(target_)) return;
  const bool mayBeCaught = hasCatcher(code) || mayCallerCatch(method);
  std::map<InstructionIndex, unsigned> loads;
  for (InstructionIndex at = 0; at < code.instructions.size(); ++at) {
    if (const unsigned nops = nopsAfter(method, code, at, mayBeCaught)) loads[at] = nops;
  }
  if (!loads.empty()) dropSafeLoads(method, code, loads);
  for (const auto& [at, nops] : loads) rewriter.insertAfter(at, CodeRewriter::Sequence(nops, {Opcode::nop}));
}

bool padLateFaults(Program& program, const Target& target, const Usage& usage) {
  if (!hasLateFaults(target)) return false;
  const CallGraph calls(program, target.semantics(), usage);
  const LateFaultPadding padding(calls, target);
  Patches patches;
  for (const Method* method : calls.methods()) {
    CodeRewriter rewriter(*method->code);
    padding.pad(*method, *method->code, rewriter);
    if (rewriter.hasEdits()) patches.replaceCode(*method, rewriter);
  }
  return std::move(patches).applyTo(program);
}

}  // namespace jopt
