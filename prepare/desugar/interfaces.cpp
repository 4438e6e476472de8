// The code of an interface moves into static methods of a class beside it. Each class that would inherit a
// default method gets one that calls it:
//
//     interface Shape { default int size() {...} }     class Shape$Methods { static int size(Shape self)
//     {...} } class Dot implements Shape {}                    class Dot { public int size() { return
//     Shape$Methods.size(this); } }

#include "classfile/model/descriptor.h"
#include "prepare/desugar/desugar.h"
#include "prepare/desugar/sugars.h"
#include "prepare/legalize/instructions.h"
#include "prepare/legalize/rewrite.h"

namespace jopt {
namespace {

/// A default method gets a `$`, since a static one may have its name and take an instance first.
MemberRef placeOfCode(const MemberRef& method, bool isStatic) {
  std::vector<Symbol> parameters = signatureOf(method.descriptor).parameters;
  if (!isStatic) parameters.insert(parameters.begin(), descriptorOfClass(method.owner));
  return {Symbol(method.owner.str() + "$Methods"), Symbol(method.name.str() + (isStatic ? "" : "$")),
          methodDescriptor(parameters, signatureOf(method.descriptor).result)};
}

std::optional<MemberRef> movedCodeOf(const Program& program, const MemberRef& method, bool isStatic) {
  const MemberRef place = placeOfCode(method, isStatic);
  const Class* owner = program.findClass(place.owner);
  const bool isThere = owner != nullptr && owner->flags.has(Flag::Synthetic) &&
                       owner->findMethod(place.name, place.descriptor) != nullptr;
  return isThere ? std::optional(place) : std::nullopt;
}

/// The one default method among the most specific declarations in the interfaces of a type (JVMS 5.4.6).
std::optional<MemberRef> defaultFor(const Program& program, const Class& type, const Member& wanted) {
  std::vector<const Class*> declaring = program.supertypesOf(type);
  std::erase_if(declaring, [&](const Class* each) {
    return !each->isInterface() || each->findMethod(wanted.name, wanted.descriptor) == nullptr;
  });
  std::vector<MemberRef> defaults;
  for (const Class* candidate : declaring) {
    const auto overrides = [&](const Class* other) {
      return other != candidate && program.isSubtype(other->name, candidate->name);
    };
    const std::optional<MemberRef> code =
        movedCodeOf(program, {candidate->name, wanted.name, wanted.descriptor}, false);
    if (code && std::ranges::none_of(declaring, overrides)) defaults.push_back(*code);
  }
  return defaults.size() == 1 ? std::optional(defaults.front()) : std::nullopt;
}

bool forwardsToDefault(const Method& method) {
  return method.flags.has(Flag::Synthetic) && !method.flags.has(Flag::Bridge);
}

/// A method of a class wins over any default.
bool hasOwnMethod(const Program& program, const Class& type, const Member& wanted) {
  for (const Class* owner = &type; owner != nullptr; owner = program.superclassOf(*owner)) {
    const Method* method = owner->findMethod(wanted.name, wanted.descriptor);
    if (method != nullptr && (owner == &type || (!method->isPrivate() && !forwardsToDefault(*method))))
      return true;
  }
  return false;
}

}  // namespace

bool moveInterfaceMethods(Program& program, Class& type) {
  const auto mustMove = [](const Method& method) { return method.code && !method.isClassInitialiser(); };
  if (!type.isInterface() || std::ranges::none_of(type.methods, mustMove)) return false;
  const Symbol name = placeOfCode({type.name, {}, Symbol("()V")}, true).owner;
  if (program.findClass(name) != nullptr) return false;
  Class& holder = addSyntheticClass(program, name, type);
  holder.flags.set(Flag::Public);
  holder.retainedClasses = {type.name};
  for (Method& method : type.methods) {
    if (!mustMove(method)) continue;
    const MemberRef place = placeOfCode(method.ref(), method.isStatic());
    Method& moved = holder.methods.emplace_back(
        Method{{place.owner, place.name, place.descriptor, method.flags}, method.code});
    for (const Flag flag : {Flag::Private, Flag::Bridge}) moved.flags.clear(flag);
    moved.flags.set(Flag::Static);
    for (ArgumentRange& fact : program.memberFacts().arguments) {
      if (fact.method == method.ref()) fact.method = place;
    }
    if (method.isPrivate() && !method.isStatic()) {
      CodeRewriter rewriter(*method.code);
      CodeRewriter::Sequence check{Instruction::load(Type::Reference, 0)};
      append(check, nullCheck(1));
      rewriter.prepend(std::move(check));
      moved.code = std::make_shared<const Code>(rewriter.finish());
    }
    method.code = nullptr;
    method.flags.set(Flag::Abstract);
    method.flags.clear(Flag::Strict);
  }
  type.methods.remove_if(
      [](const Method& method) { return !method.code && (method.isStatic() || method.isPrivate()); });
  return true;
}

bool addDefaultMethods(const Program& program, Class& type) {
  if (type.isInterface()) return false;
  const std::size_t before = type.methods.size();
  const Class* parent = program.superclassOf(type);
  for (const Class* supertype : program.supertypesOf(type)) {
    if (!supertype->isInterface() || supertype->isFromJdk) continue;
    for (const Method& method : supertype->methods) {
      if (hasOwnMethod(program, type, method)) continue;
      const std::optional<MemberRef> code = defaultFor(program, type, method);
      if (!code || (parent != nullptr && defaultFor(program, *parent, method) == code)) continue;
      const std::shared_ptr<const Code>& body = program.resolveMethod(*code)->code;
      addMethod(type, method.name, method.descriptor, {Flag::Public},
                forwardingTo(naming(Opcode::invokestatic, *code), signatureOf(code->descriptor).parameters),
                body ? body->instructions.front().origin : Origin());
    }
  }
  return type.methods.size() > before;
}

bool callMovedMethods(const Program& program, Class& type) {
  return replaceInstructions(type, [&](const Instruction& call) -> Replacement {
    if (!isInvoke(call.opcode) || !call.member().ownerIsInterface) return std::nullopt;
    const MemberRef& named = call.member();
    const Class* owner = program.findClass(named.owner);
    if (owner == nullptr) return std::nullopt;
    std::optional<MemberRef> code;
    // A static or private method is no longer declared, and any other invokespecial is a call of `super`.
    if (owner->findMethod(named.name, named.descriptor) == nullptr)
      code = movedCodeOf(program, named, call.opcode == Opcode::invokestatic);
    if (!code && call.opcode == Opcode::invokespecial)
      code = defaultFor(program, *owner, {{}, named.name, named.descriptor});
    return code ? Replacement({naming(Opcode::invokestatic, *code)}) : std::nullopt;
  });
}

MemberRef afterDesugaring(const Program& program, const MemberRef& method) {
  const Method* declared = program.resolveMethod(method);
  if (declared != nullptr && declared->code) return method;
  return movedCodeOf(program, method, false).value_or(movedCodeOf(program, method, true).value_or(method));
}

}  // namespace jopt
