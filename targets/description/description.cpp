#include "targets/description/description.h"

#include <algorithm>

#include "classfile/model/descriptor.h"

namespace jopt {

const NativeMethod* Rewrites::findNative(const MemberRef& method) const {
  if (std::ranges::find(nativeClasses, method.owner) == nativeClasses.end()) return nullptr;
  const auto found = natives.find({method.owner, method.name});
  return found == natives.end() ? nullptr : &found->second;
}

MachineOpcode Rewrites::opcodeOf(const Instruction& instruction) const {
  const MachineOpcode plain = machineOpcode(instruction.opcode);
  if (instruction.opcode == Opcode::invokestatic) {
    const NativeMethod* native = findNative(instruction.member());
    return native ? native->opcode : plain;
  }
  if (!isFieldAccess(instruction.opcode)) return plain;

  const Type type = typeOfDescriptor(instruction.member().descriptor);
  const unsigned access = plain - machineOpcode(Opcode::getstatic);
  MachineOpcode rewritten = 0;
  if (type == Type::Reference) rewritten = referenceField[access];
  if (wordsOf(type) == 2) rewritten = twoWordField[access];
  return rewritten != 0 ? rewritten : plain;
}

}  // namespace jopt
