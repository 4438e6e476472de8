#pragma once

#include <cstdint>
#include <optional>

#include "targets/target.h"

namespace jopt {

/// One instruction, with every access to the method cache a hit.
struct InstructionPrice {
  std::uint64_t cycles = 0;               ///< With a stated handler's body, and without any other callee.
  const StatedHandler* stated = nullptr;  ///< What stands in for the handler of a software bytecode.
};

/// `handlerIsThere` says whether the runtime supplies the code of a software bytecode. Empty if the target
/// gives the opcode no cost.
inline std::optional<InstructionPrice> priceOf(const Target& target, MachineOpcode opcode,
                                               bool handlerIsThere) {
  const std::optional<std::uint64_t> cycles =
      target.implements(opcode) ? target.cycles(opcode) : std::nullopt;
  if (!cycles) return std::nullopt;
  if (!target.isSoftware(opcode) || handlerIsThere) return InstructionPrice{*cycles};
  const StatedHandler* stated = target.statedHandler(opcode);
  if (stated == nullptr) return std::nullopt;
  return InstructionPrice{*cycles + stated->cycles, stated};
}

/// What a miss adds to the return from a method with this result, into a caller of `callerWords`. A miss at
/// an invoke or a dispatch is Target::missCycles of its opcode.
inline std::uint64_t returnMissCycles(const Target& target, Type result, unsigned callerWords) {
  return target.missCycles(static_cast<MachineOpcode>(opcodeAfter(Opcode::ireturn, static_cast<int>(result))),
                           callerWords);
}

}  // namespace jopt
