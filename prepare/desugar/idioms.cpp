// Small things that compilers and launchers leave to a JVM.

#include "analysis/reach/roots.h"
#include "classfile/model/descriptor.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"
#include "prepare/legalize/snippet.h"

namespace jopt {
namespace {

using Sequence = CodeRewriter::Sequence;

bool callsGetClass(const Instruction& instruction) {
  return isInvoke(instruction.opcode) && instruction.member().name == "getClass" &&
         instruction.member().descriptor == "()Ljava/lang/Class;";
}

/// By a class outside the inputs, whose packages count as sealed.
bool mayBeExtended(const Program& program, const Class& type) {
  return std::ranges::any_of(program.classes(), [&](const auto& named) {
    return named.second.flags.has(Flag::Public) && !named.second.flags.has(Flag::Final) &&
           program.isSubtype(named.first, type.name);
  });
}

/// Whether an object has the class of a `type`: no class below that tells them apart.
MemberRef addClassComparison(const Program& program, Class& type, Origin origin) {
  const Instruction self = Instruction::load(Type::Reference, 0);
  const Instruction other = Instruction::load(Type::Reference, 1);
  Snippet body;
  body.add({other})
      .add(nullCheck(1))
      .add({other, naming(Opcode::instanceof, type.name)})
      .jump(Opcode::ifeq, "other");
  for (const auto& [name, below] : program.classes()) {
    if (name == type.name || !program.isSubtype(name, type.name)) continue;
    body.add({self, naming(Opcode::instanceof, name), other, naming(Opcode::instanceof, name)})
        .jump(Opcode::if_icmpne, "other");
  }
  body.add({Instruction::push(1), {Opcode::ireturn}})
      .label("other")
      .add({Instruction::push(0), {Opcode::ireturn}});
  return addSyntheticMethod(type, "isOfOneClass", Symbol("(Ljava/lang/Object;Ljava/lang/Object;)Z"),
                            body.finish(), origin);
}

}  // namespace

bool foldAssertionStatus(Class& type, bool areEnabled) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode == Opcode::getstatic && instruction.member().name == "$assertionsDisabled")
      return {{Instruction::push(areEnabled ? 0 : 1)}};
    if (instruction.opcode == Opcode::invokevirtual && instruction.member().owner == "java/lang/Class" &&
        instruction.member().name == "desiredAssertionStatus")
      return {{{Opcode::pop}, Instruction::push(areEnabled ? 1 : 0)}};
    return std::nullopt;
  });
}

/// The hardware's own fault is cheaper than a call that throws.
bool inlineNullChecks(Class& type) {
  static const MemberRef requireNonNull{Symbol("java/util/Objects"), Symbol("requireNonNull"),
                                        Symbol("(Ljava/lang/Object;)Ljava/lang/Object;")};
  return replaceInstructions(type, [](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokestatic || instruction.member() != requireNonNull)
      return std::nullopt;
    CodeRewriter::Sequence check{{Opcode::dup}};
    append(check, nullCheck(1));
    return check;
  });
}

/// JOP has no objects for classes. But `getClass` is also a null check, and `equals` compares the class of
/// `this` with another.
bool desugarGetClass(const Program& program, Class& type, bool isClosed) {
  return rewriteMethods(type, [&](const Method& method, CodeRewriter& rewriter) {
    const std::vector<Instruction>& code = method.code->instructions;
    const auto isStraight = [&](InstructionIndex first, InstructionIndex last) {
      while (first <= last && !isJumpedTo(*method.code, first)) ++first;
      return first > last;
    };
    const auto overwritesThis = [](const Instruction& store) {
      return isLocalStore(store.opcode) && store.slot == 0;
    };
    for (InstructionIndex at = 1; at + 1 < code.size(); ++at) {
      if (!callsGetClass(code[at])) continue;
      if (code[at + 1].opcode == Opcode::pop && isStraight(at + 1, at + 1)) {
        rewriter.replace(at, nullCheck());
        rewriter.replace(at + 1, {});
      }
      const bool isComparison = at + 3 < code.size() && isLocalLoad(code[at - 1].opcode) &&
                                isLocalLoad(code[at + 1].opcode) && callsGetClass(code[at + 2]) &&
                                isBetween(code[at + 3].opcode, Opcode::if_acmpeq, Opcode::if_acmpne) &&
                                isStraight(at, at + 3);
      if (!isComparison || method.isStatic() || (code[at - 1].slot != 0 && code[at + 1].slot != 0) ||
          std::ranges::any_of(code, overwritesThis) || (!isClosed && mayBeExtended(program, type)))
        continue;
      rewriter.replace(at, {});
      Sequence call = code[at - 1].slot == 0 ? Sequence() : Sequence{{Opcode::swap}};
      call.push_back(naming(Opcode::invokestatic, addClassComparison(program, type, code[at].origin)));
      rewriter.replace(at + 2, std::move(call));
      rewriter.replace(
          at + 3, {Instruction::jump(code[at + 3].opcode == Opcode::if_acmpeq ? Opcode::ifne : Opcode::ifeq,
                                     code[at + 3].target)});
    }
  });
}

/// JOPizer looks for a field only in superclasses, and for an interface's method only in interfaces.
bool nameDeclaringClasses(const Program& program, Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode == Opcode::getstatic) {
      const Field* field = program.resolveField(instruction.member());
      const Class* owner = field != nullptr ? program.findClass(field->owner) : nullptr;
      const bool isAccessible = owner != nullptr && (owner->flags.has(Flag::Public) ||
                                                     packageOf(owner->name) == packageOf(type.name));
      if (isAccessible && owner->isInterface() && owner->name != instruction.member().owner)
        return {{naming(Opcode::getstatic, field->ref())}};
    } else if (instruction.opcode == Opcode::invokeinterface ||
               (isInvoke(instruction.opcode) && isArrayClass(instruction.member().owner))) {
      const Method* method = program.resolveMethod(instruction.member());
      if (method != nullptr && method->owner == objectClassName() && method->flags.has(Flag::Public))
        return {{naming(Opcode::invokevirtual, method->ref())}};
    }
    return std::nullopt;
  });
}

/// Since Java 25, `main` may have no parameter and need not be static.
bool addStaticMain(Program& program, Symbol mainClass) {
  const MemberRef classic{mainClass, Symbol("main"), Symbol("([Ljava/lang/String;)V")};
  const Method* main =
      program.classes().contains(mainClass) ? mainOf(program, *program.findClass(mainClass)) : nullptr;
  if (main == nullptr || !main->code || (main->isStatic() && main->descriptor == classic.descriptor))
    return false;
  const Origin origin = main->code->instructions.front().origin;
  MemberRef called{mainClass, main->name, main->descriptor};
  Sequence body;
  if (!main->isStatic())
    body = {naming(Opcode::new_, mainClass),
            {Opcode::dup},
            naming(Opcode::invokespecial, mainClass.view(), "<init>", "()V")};
  const Opcode call = main->isStatic() ? Opcode::invokestatic : Opcode::invokevirtual;
  if (main->descriptor == classic.descriptor) {
    // The instance method makes way, with its overrides and its calls.
    called.name = Symbol("main$");
    body.push_back(Instruction::load(Type::Reference, 0));
    const auto isIt = [&](const auto& member) {
      return member.name == classic.name && member.descriptor == classic.descriptor;
    };
    for (auto& [name, type] : program.classes()) {
      for (Method& method : type.methods) {
        if (isIt(method) && !method.isStatic()) method.name = called.name;
      }
      replaceInstructions(type, [&](const Instruction& old) -> Replacement {
        if (!isInvoke(old.opcode) || old.opcode == Opcode::invokestatic || !isIt(old.member()))
          return std::nullopt;
        return {{naming(old.opcode, MemberRef{old.member().owner, called.name, called.descriptor,
                                              old.member().ownerIsInterface})}};
      });
    }
  }
  append(body, {naming(call, called), {Opcode::return_}});
  addMethod(program.classes()[mainClass], classic.name, classic.descriptor, {Flag::Public, Flag::Static},
            std::move(body), origin);
  return true;
}

}  // namespace jopt
