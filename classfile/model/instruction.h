#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <variant>
#include <vector>

#include "classfile/model/constant.h"
#include "classfile/model/opcode.h"
#include "classfile/model/origin.h"

namespace jopt {

/// A position in Code::instructions. Byte offsets exist only in class files and linked images.
using InstructionIndex = std::uint32_t;
constexpr InstructionIndex noInstruction = UINT32_MAX;

struct SwitchCase {
  std::int32_t key;
  InstructionIndex target;
  bool operator==(const SwitchCase&) const = default;
};

/// Sorted by key. A tableswitch lists every key of its range.
using SwitchCases = std::vector<SwitchCase>;

/// What an instruction names: a constant to push; a class (new, anewarray, multianewarray, checkcast,
/// instanceof); a field or method; a dynamic call site; or the cases of a switch.
using Symbolic =
    std::variant<std::monostate, Constant, Symbol, MemberRef, Shared<DynamicRef>, Shared<SwitchCases>>;

/// One bytecode, free of the constant pool and of offsets. Short forms such as iload_0 and bipush stay,
/// because they differ in time. `wide`, `ldc_w`, `goto_w` and `jsr_w` never occur: the writer picks them
/// where it must.
struct Instruction {
  Opcode opcode = Opcode::nop;
  std::uint16_t slot = 0;                   ///< Of a load, store, iinc or ret, short forms included.
  std::int32_t immediate = 0;               ///< The step of iinc, the code of newarray, or the dimensions.
  InstructionIndex target = noInstruction;  ///< Of a jump, or the default of a switch.
  Symbolic symbolic;                        ///< Each push holds its Constant, aconst_null to ldc2_w.
  Origin origin;

  // Each of these picks the shortest form.
  static Instruction load(Type type, unsigned slot);
  static Instruction store(Type type, unsigned slot);
  static Instruction push(const Constant& constant);

  static Instruction jump(Opcode opcode, InstructionIndex target);

  const Constant& constant() const { return std::get<Constant>(symbolic); }
  Symbol className() const { return std::get<Symbol>(symbolic); }
  const MemberRef& member() const { return std::get<MemberRef>(symbolic); }
  const DynamicRef& callSite() const { return *std::get<Shared<DynamicRef>>(symbolic); }
  const SwitchCases& cases() const { return *std::get<Shared<SwitchCases>>(symbolic); }

  bool operator==(const Instruction&) const = default;
};

constexpr bool isPush(Opcode opcode) {
  return isBetween(opcode, Opcode::aconst_null, Opcode::ldc2_w);
}

/// Calls `visit` with each instruction that this one can jump to, which may repeat.
void forEachTarget(const Instruction& instruction, const auto& visit) {
  if (instruction.target == noInstruction) return;
  visit(instruction.target);
  if (!isSwitch(instruction.opcode)) return;
  for (const SwitchCase& switchCase : instruction.cases()) visit(switchCase.target);
}

/// What an opcode from aconst_null to dconst_1 pushes.
Constant impliedConstant(Opcode opcode);

/// One descriptor letter for each value, the top of the stack last.
struct OperandTypes {
  std::string_view popped;
  std::string_view pushed;
};

/// For arithmetic, conversions, comparisons of numbers and the jumps that touch no reference.
std::optional<OperandTypes> operandTypesOf(Opcode opcode);

struct StackEffect {
  unsigned poppedWords;
  unsigned pushedWords;
};

StackEffect stackEffectOf(const Instruction& instruction);

/// Bytes at `offset` in a class file, with ldc and jumps in their short forms.
unsigned encodedSize(const Instruction& instruction, unsigned offset);

}  // namespace jopt
