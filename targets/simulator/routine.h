#pragma once

#include <span>
#include <vector>

#include "targets/linker/image.h"
#include "targets/simulator/method_cache.h"
#include "targets/simulator/observer.h"

namespace jopt {

/// What the interpreter does where no opcode says it. The numbers are ones that JOP does not assign.
namespace action {
enum : MachineOpcode {
  readInput = 0xF8,  ///< A load of a field that the environment supplies. `second` is the load's own action.
  spin,              ///< A goto to itself.
  callHandler,       ///< A software bytecode, with the runtime.
  builtIn,           ///< One without.
  leaveCode,         ///< Past the end of a method, or within an instruction.
  unimplemented,
  resumeHost = 0xFF,  ///< The code of the simulator's own calling method.
};
}  // namespace action

/// One instruction, decoded for the interpreter.
struct Operation {
  std::uint32_t cycles = 0;
  /// A constant, a slot, an address, an offset, what the pool holds, or for a jump the distance in operations
  /// from the next one. A switch has the address of its table.
  Word operand = 0;
  Word second = 0;  ///< The low word of a long, the step of iinc, or the dimensions of multianewarray.
  std::uint16_t offset = 0;
  /// Opcodes that differ only in their operands and their cost share one.
  MachineOpcode action = action::leaveCode;
  MachineOpcode opcode = 0;
};

/// The action of an opcode that runs in microcode.
MachineOpcode plainActionOf(MachineOpcode opcode);

struct RoutineCode : CachedCode {
  /// One for each instruction, and a last one that ends the run.
  std::vector<Operation> operations;
  std::vector<std::uint16_t> indexAtOffset;
  Address exceptionTable = 0;

  const Operation* at(std::uint32_t offset) const {
    return &operations[offset < indexAtOffset.size() ? indexAtOffset[offset] : operations.size() - 1];
  }
};

/// `memory` must hold the code. A constant beyond it reads as zero.
RoutineCode decode(std::span<const Word> memory, Address code, unsigned words, Address pool,
                   const Target& target, bool hasRuntime);

/// What one method structure leads to.
struct Routine {
  Address structure = 0;
  Address pool = 0;
  unsigned argumentWords = 0;
  unsigned localWords = 0;
  RoutineCode* code = nullptr;     ///< Null if it has none.
  const Method* method = nullptr;  ///< Null if the image does not say.
  bool collects = false;           ///< It starts a garbage collection.
  bool isFed = false;              ///< The environment has a say in its calls.
  bool isWatched = false;
  std::optional<std::size_t> measurement;
};

}  // namespace jopt
