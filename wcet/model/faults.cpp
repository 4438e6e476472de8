#include "wcet/model/faults.h"

#include <algorithm>

#include "ir/checks.h"
#include "targets/description/description.h"
#include "wcet/cache/stated_misses.h"

namespace jopt {
namespace {

/// The handlers of software bytecodes make their checks through these.
Faults faultsOfIntrinsic(MachineOpcode opcode, bool inHandler) {
  const auto standard = static_cast<Opcode>(opcode);
  if (isArrayLoad(standard) || isArrayStore(standard)) return fault::null | fault::index;
  if (opcode == jop::getFieldAt || opcode == jop::putFieldAt) return fault::null;
  // A division tells the hardware of a zero divisor by a write.
  return inHandler && (opcode == jop::write || opcode == jop::writeMemory) ? fault::divisor : 0;
}

}  // namespace

Faults faultsOf(const RouteBuilder& builder, const MethodShape& shape, const PathContext& path,
                InstructionIndex index) {
  const Semantics& semantics = builder.timed().target().semantics();
  const Instruction& instruction = shape.instruction(index);
  const Opcode opcode = instruction.opcode;
  if (path.aboveFault) return 0;
  if (isInvoke(opcode) && semantics.intrinsic(instruction.member()))
    return faultsOfIntrinsic(shape.opcode(index), path.inHandler);
  if (path.inHandler) return 0;

  const ContextValues& contexts = builder.contexts();
  const auto operand = [&](unsigned position) { return contexts.operand(path.context, index, position); };
  if (opcode == Opcode::monitorexit) return 0;  // Its object has been locked.
  if (opcode == Opcode::athrow) return operand(0).maybeNull ? fault::null : 0;
  if (opcode == Opcode::checkcast) return fault::cast;
  if (opcode == Opcode::multianewarray) return fault::negativeLength;
  if (opcode == Opcode::newarray || opcode == Opcode::anewarray)
    return operand(0).range.low < 0 ? fault::negativeLength : 0;
  if (checksOf(opcode).divisor) return contexts.canFail(path.context, index) ? fault::divisor : 0;

  Faults faults = 0;
  if (semantics.detectsNull(builder.timed().program(), shape.method.owner, instruction) &&
      operand(0).maybeNull)
    faults |= fault::null;
  if ((isArrayLoad(opcode) || isArrayStore(opcode)) && contexts.canFail(path.context, index))
    faults |= fault::index;
  return faults;
}

FaultEntry::FaultEntry(const Target& target, const MethodShape& shape, InstructionIndex index)
    : cycles(target.cycles(jop::fault).value_or(0)) {
  const FaultTiming& timing = target.description().faults[shape.opcode(index)];
  const std::uint64_t passing = target.cycles(shape.opcode(index)).value_or(0);
  std::uint64_t late = 0;
  for (InstructionIndex next = index + 1; late < timing.lateCycles && next < shape.code.instructions.size();
       ++next) {
    const MachineOpcode opcode = shape.opcode(next);
    // JOPizer's image of the same classes lacks the padding.
    if (opcode == machineOpcode(Opcode::nop)) continue;
    const std::uint64_t miss = target.missCycles(opcode, (target.limits().methodBytes + 3) / 4);
    late += target.cycles(opcode).value_or(0) + miss;
    if (miss != 0) lateFrames = 1;
  }
  cycles += std::max(timing.dearest() + late, passing) - passing;
}

std::set<Symbol> thrownFor(const TimedProgram& timed, Faults faults) {
  std::set<Symbol> classes = exceptionsOf(faults);
  // In some versions of the runtime, this method has slipped into the position of the handler.
  const Method* handler = (faults & fault::ofHardware) != 0 ? timed.faultHandler() : nullptr;
  if (handler != nullptr && handler->name == "monitorState")
    classes.insert(Symbol("java/lang/IllegalMonitorStateException"));
  return classes;
}

std::optional<ArcCall> statedUnwinding(const Target& target, Unwinding above) {
  constexpr MachineOpcode athrow = machineOpcode(Opcode::athrow);
  const std::uint64_t dispatch = target.cycles(athrow).value_or(0);
  if (!target.isSoftware(athrow)) return ArcCall{.statedCycles = dispatch};
  const StatedHandler* handler = target.statedHandler(athrow);
  if (handler == nullptr) return std::nullopt;
  // The handler of the bytecode, and two methods that pick the exception. A step also pays for calling one.
  constexpr unsigned framesOfRuntime = 3;
  const std::uint64_t steps = framesOfRuntime + (above.frames + 1) * (above.tableRows + 1);
  return ArcCall{
      .statedCycles = dispatch + handler->cycles + steps * handler->cyclesPerStep +
                      statedMissCycles(target, athrow, *handler),
      .unwindingStackWords = handler->stackWords + 2 * framesOfRuntime * target.limits().frameWords};
}

}  // namespace jopt
