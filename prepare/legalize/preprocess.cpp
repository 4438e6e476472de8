#include "prepare/legalize/preprocess.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "classfile/model/stack_depths.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

/// Older class files cannot load a class literal.
constexpr unsigned firstVersionWithClassLiterals = 49;

Instruction pushOfLock(const Class& type, const Method& method) {
  if (!method.isStatic()) return Instruction::load(Type::Reference, 0);
  if (type.majorVersion < firstVersionWithClassLiterals) return Instruction::push(StringConstant{type.name});
  return Instruction::push(ClassConstant{type.name});
}

}  // namespace

/// javac starts a synchronized block with a dup and a store, so these two instructions are never its own.
bool takesItsLock(const Method& method, const Code& code) {
  return method.flags.has(Flag::Synchronized) && code.instructions.size() > 1 &&
         code.instructions[0].opcode == (method.isStatic() ? Opcode::ldc : Opcode::aload_0) &&
         code.instructions[1].opcode == Opcode::monitorenter;
}

void moveLockToStart(const Method& method, const Code& code, CodeRewriter& rewriter) {
  if (!method.code || !takesItsLock(method, *method.code) || takesItsLock(method, code)) return;
  const auto lock = std::ranges::find_if_not(code.instructions, [](const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    return isPush(opcode) || isLocalLoad(opcode) || isLocalStore(opcode) ||
           isBetween(opcode, Opcode::pop, Opcode::swap);
  });
  if (lock->opcode != Opcode::monitorenter) return;
  const InstructionIndex at = lock - code.instructions.begin();
  rewriter.prepend({method.code->instructions[0], method.code->instructions[1]});
  if (!isLocalLoad(lock[-1].opcode)) return rewriter.replace(at, {{Opcode::pop}});
  rewriter.replace(at - 1, {});
  rewriter.replace(at, {});
}

bool expandIncrements(Class& type) {
  return replaceInstructions(type, [](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::iinc) return std::nullopt;
    Instruction step = Instruction::push(instruction.immediate);
    // WCETPreprocess takes the longer push for this one step, and plain input is priced as its output is.
    if (instruction.immediate == INT8_MAX) step.opcode = Opcode::sipush;
    return {{Instruction::load(Type::Int, instruction.slot),
             step,
             {Opcode::iadd},
             Instruction::store(Type::Int, instruction.slot)}};
  });
}

bool emptyStackAtReturns(Class& type) {
  return rewriteMethods(type, [](const Method& method, CodeRewriter& rewriter) {
    const Code& code = *method.code;
    const Type result = typeOfDescriptor(signatureOf(method.descriptor).result);
    const std::vector<unsigned> depths = stackDepths(code);
    for (InstructionIndex at = 0; at < depths.size(); ++at) {
      const unsigned left = depths[at] - wordsOf(result);
      if (!isReturn(code.instructions[at].opcode) || (left != 1 && left != 2)) continue;
      const Instruction drop{left == 1 ? Opcode::pop : Opcode::pop2};
      if (result == Type::Void)
        rewriter.insertBefore(at, {drop});
      else
        rewriter.insertBefore(at, {Instruction::store(result, code.maxLocals), drop,
                                   Instruction::load(result, code.maxLocals)});
    }
  });
}

bool insertLocks(Class& type) {
  bool changed = false;
  for (Method& method : type.methods) {
    if (!method.code || !method.flags.has(Flag::Synchronized) || takesItsLock(method, *method.code)) continue;
    const Instruction push = pushOfLock(type, method);
    CodeRewriter rewriter(*method.code);
    rewriter.prepend({push, {Opcode::monitorenter}});
    for (InstructionIndex at = 0; at < method.code->instructions.size(); ++at) {
      if (isReturn(method.code->instructions[at].opcode))
        rewriter.insertBefore(at, {push, {Opcode::monitorexit}});
    }
    method.code = std::make_shared<const Code>(rewriter.finish());
    changed = true;
  }
  return changed;
}

}  // namespace jopt
