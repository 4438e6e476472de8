#include "prepare/legalize/calls.h"

#include <algorithm>

#include "classfile/model/descriptor.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

Symbol nestOf(const Class& type) {
  return type.nestHost.empty() ? type.name : type.nestHost;
}

MemberRef accessorFor(Class& owner, const Method& callee) {
  const std::vector<Symbol> parameters = parametersOf(callee);
  const Instruction call =
      naming(Opcode::invokespecial, MemberRef{owner.name, callee.name, callee.descriptor});
  const Origin origin = callee.code ? callee.code->instructions.front().origin : Origin();
  return addSyntheticMethod(owner, "access",
                            methodDescriptor(parameters, signatureOf(callee.descriptor).result),
                            forwardingTo(call, parameters), origin);
}

/// A public method beside `hidden` that takes all that it takes.
const Method* publicOverloadOf(const Program& program, const Class& owner, const Method& hidden) {
  const Signature& wanted = signatureOf(hidden.descriptor);
  const auto accepts = [&](Symbol parameter, Symbol argument) {
    if (typeOfDescriptor(parameter) != Type::Reference || typeOfDescriptor(argument) != Type::Reference) {
      return parameter == argument;
    }
    return program.isSubtype(classOfDescriptor(argument), classOfDescriptor(parameter));
  };
  const auto found = std::ranges::find_if(owner.methods, [&](const Method& method) {
    if (method.name != hidden.name || !method.flags.has(Flag::Public) || method.isStatic()) return false;
    const Signature& offered = signatureOf(method.descriptor);
    return offered.result == wanted.result &&
           std::ranges::equal(offered.parameters, wanted.parameters, accepts);
  });
  return found == owner.methods.end() ? nullptr : &*found;
}

const Method* privateInstanceCallee(const Class& owner, const MemberRef& named) {
  const Method* callee = owner.findMethod(named.name, named.descriptor);
  return callee && callee->isPrivate() && !callee->isStatic() && !callee->isConstructor() ? callee : nullptr;
}

}  // namespace

bool bindOwnPrivateCalls(Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (instruction.opcode != Opcode::invokevirtual && instruction.opcode != Opcode::invokeinterface)
      return std::nullopt;
    const MemberRef& named = instruction.member();
    if (named.owner != type.name || !privateInstanceCallee(type, named)) return std::nullopt;
    return {{{.opcode = Opcode::invokespecial, .symbolic = named}}};
  });
}

bool redirectForeignPrivateCalls(Program& program, Class& type) {
  return replaceInstructions(type, [&](const Instruction& instruction) -> Replacement {
    if (!isInvoke(instruction.opcode) || instruction.opcode == Opcode::invokestatic) return std::nullopt;
    MemberRef named = instruction.member();
    const Class* owner =
        named.owner == type.name || named.name == "<init>" ? nullptr : program.findClass(named.owner);
    const Method* callee = owner ? privateInstanceCallee(*owner, named) : nullptr;
    if (callee == nullptr) return std::nullopt;

    if (nestOf(*owner) == nestOf(type) && !owner->isLibrary) {
      return {{{.opcode = Opcode::invokestatic, .symbolic = accessorFor(program.edit(*owner), *callee)}}};
    }
    const Method* overload = publicOverloadOf(program, *owner, *callee);
    if (overload == nullptr) return std::nullopt;
    named.descriptor = overload->descriptor;
    return {{{.opcode = instruction.opcode, .symbolic = named}}};
  });
}

}  // namespace jopt
