#include "optimizer/program/access.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/reach/reachability.h"
#include "analysis/reach/reflective_calls.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

// The class-file versions that brought what an instruction may need.
constexpr unsigned versionWithClassLiterals = 49;
constexpr unsigned versionWithInvokedynamic = 51;
constexpr unsigned versionWithInterfaceCode = 52;
constexpr unsigned versionWithNests = 55;

template <class T>
void addOnce(std::vector<const T*>& list, const T* item) {
  if (std::ranges::count(list, item) == 0) list.push_back(item);
}

/// The rules of JVMS 5.4.4 and 4.10.1.8, for code that is to run in `to`.
class AccessPlanner {
 public:
  /// `from` is null for an instruction that was valid nowhere before.
  AccessPlanner(const CallGraph& calls, const Class* from, const Class& to)
      : calls_(calls), program_(calls.program()), reach_(calls.reachability()), from_(from), to_(to) {}

  void check(const Instruction& instruction) {
    const Opcode opcode = instruction.opcode;
    if (isFieldAccess(opcode)) {
      checkField(opcode, instruction.member());
    } else if (isInvoke(opcode)) {
      checkCall(opcode, instruction.member());
    } else if (opcode == Opcode::invokedynamic) {
      checkCallSite(instruction.callSite());
    } else if (isPush(opcode)) {
      checkConstant(instruction.constant());
    } else if (const auto* className = std::get_if<Symbol>(&instruction.symbolic)) {
      checkClass(*className);
    }
  }

  void checkClass(Symbol className) {
    const Symbol name = isArrayClass(className) ? classInDescriptor(className) : className;
    if (name.empty() || staysHome()) return;
    const Class* type = program_.findClass(name);
    if (!type) return refuse("it needs the missing class {}", displayName(name));
    if (type->flags.has(Flag::Public) || isInPackageOf(name)) return;
    if (reach_.isOpen() || reach_.isExposed(*type) || !mayChange(*type)) {
      return refuse("class {} cannot be made public", displayName(name));
    }
    addOnce(plan.publicClasses, type);
  }

  AccessPlan plan;

 private:
  template <class... Arguments>
  void refuse(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    if (plan.refusal.empty()) plan.refusal = fmt::format(text, std::forward<Arguments>(arguments)...);
  }

  bool staysHome() const { return from_ && from_->name == to_.name; }
  bool isInPackageOf(Symbol className) const { return packageOf(className) == packageOf(to_.name); }
  bool mayChange(const Class& type) const { return !type.isLibrary && !reach_.hasFixedShape(type); }

  void needVersion(unsigned version) {
    if (to_.majorVersion < version) refuse("the class file of {} is too old for it", displayName(to_.name));
  }

  void checkConstant(const Constant& constant) {
    if (staysHome()) return;
    if (const auto* literal = std::get_if<ClassConstant>(&constant)) {
      needVersion(versionWithClassLiterals);
      checkClass(literal->name);
    } else if (std::holds_alternative<MethodTypeConstant>(constant) ||
               std::holds_alternative<MethodHandleConstant>(constant) ||
               std::holds_alternative<Shared<DynamicRef>>(constant)) {
      refuse("it has a constant that its own class must resolve");
    }
  }

  /// Each copy of a call site links by itself, so a lambda would get a second class and a second instance.
  void checkCallSite(const DynamicRef& site) {
    if (site.bootstrap.member.owner != "java/lang/invoke/StringConcatFactory") {
      return refuse("it has an invokedynamic that is tied to its place");
    }
    needVersion(versionWithInvokedynamic);
    for (const Symbol parameter : signatureOf(site.descriptor).parameters)
      checkClass(classInDescriptor(parameter));
    for (const Constant& argument : site.arguments) checkConstant(argument);
  }

  void checkField(Opcode access, const MemberRef& named) {
    const Field* field = program_.resolveField(named);
    if (!field) return refuse("it needs the missing field {}", displayName(named));
    if ((access == Opcode::putfield || access == Opcode::putstatic) && field->flags.has(Flag::Final)) {
      return refuse("it sets the final field {}", displayName(named));
    }
    checkClass(named.owner);
    if (!isAccessible(*field)) planWidening(*field, plan.packageFields, plan.publicFields);
  }

  void checkCall(Opcode invoke, const MemberRef& named) {
    if (const std::optional<Intrinsic> intrinsic = calls_.semantics().intrinsic(named)) {
      if (intrinsic == Intrinsic::Frame) refuse("it depends on its frame");
      return;
    }
    const Method* method = program_.resolveMethod(named);
    if (!method) return refuse("it needs the missing method {}", displayName(named));
    if (dependsOnCaller(named, *method)) return refuse("{} looks at its caller", displayName(named));
    if (staysHome() || isArrayClass(named.owner)) return checkClass(named.owner);
    if (invoke == Opcode::invokespecial && !method->isConstructor() && !method->isPrivate()) {
      return refuse("it calls {} of its superclass", displayName(named));
    }
    if (named.ownerIsInterface && invoke != Opcode::invokeinterface) needVersion(versionWithInterfaceCode);
    checkClass(named.owner);

    const bool isBound = method->isStatic() || method->isConstructor();
    if (method->isPrivate() && !isBound && method->owner != to_.name) {
      const bool isNestmateCall = invoke != Opcode::invokespecial && isAccessible(*method);
      if (!isNestmateCall) refuse("it calls the private method {}", displayName(named));
    } else if (!isAccessible(*method)) {
      if (!isBound && wouldGainOverrides(*method)) refuse("{} cannot be made public", displayName(named));
      planWidening(*method, plan.packageMethods, plan.publicMethods);
    }
  }

  bool dependsOnCaller(const MemberRef& named, const Method& method) const {
    if (!calls_.semantics().hasReflection()) return false;
    const Reflective kind = reflectiveKindOf(program_, named);
    return kind == Reflective::WalksStack || reach_.walksStack(method) ||
           (kind != Reflective::No && !staysHome());
  }

  bool isAccessible(const Member& member) const {
    if (member.flags.has(Flag::Public) || member.owner == to_.name || staysHome()) return true;
    if (member.isPrivate()) return isNestmate(*program_.findClass(member.owner));
    if (isInPackageOf(member.owner)) return true;
    if (!member.flags.has(Flag::Protected) || !program_.isSubtype(to_.name, member.owner)) return false;
    // The object must also be of the class that uses it. That was checked for `from`, unless it shares the
    // package.
    return member.isStatic() ||
           (member.name != "<init>" && from_ && program_.isSubtype(from_->name, to_.name) &&
            packageOf(from_->name) != packageOf(member.owner));
  }

  bool isNestmate(const Class& other) const {
    const auto hostOf = [](const Class& type) { return type.nestHost.empty() ? type.name : type.nestHost; };
    return std::min(other.majorVersion, to_.majorVersion) >= versionWithNests && hostOf(other) == hostOf(to_);
  }

  /// A method of the same signature in another package starts to override a package-private one that is
  /// widened.
  bool wouldGainOverrides(const Method& method) const {
    if (method.flags.has(Flag::Protected)) return false;
    return std::ranges::any_of(reach_.usedClasses(), [&](const Class* type) {
      return packageOf(type->name) != packageOf(method.owner) &&
             program_.isSubtype(type->name, method.owner) && type->findMethod(method.name, method.descriptor);
    });
  }

  template <class MemberType>
  void planWidening(const MemberType& member, std::vector<const MemberType*>& toPackage,
                    std::vector<const MemberType*>& toPublic) {
    const Class& owner = *program_.findClass(member.owner);
    const bool staysInPackage = isInPackageOf(member.owner) && !owner.isInterface();
    if (!mayChange(owner) || calls_.isUsedFromOutside(member) || (reach_.isOpen() && !staysInPackage)) {
      return refuse("{} is not accessible from {}", displayName(member.ref()), displayName(to_.name));
    }
    addOnce(staysInPackage ? toPackage : toPublic, &member);
  }

  const CallGraph& calls_;
  const Program& program_;
  const Reachability& reach_;
  const Class* from_;
  const Class& to_;
};

void makePublic(Flags& flags) {
  flags.clear(Flag::Private);
  flags.clear(Flag::Protected);
  flags.set(Flag::Public);
}

/// A private method may be final though a subclass has one of the same signature.
Flags& flagsToWiden(Method& method) {
  if (method.isPrivate()) method.flags.clear(Flag::Final);
  return method.flags;
}

}  // namespace

void AccessPlan::add(const AccessPlan& other) {
  const auto merge = [](auto& list, const auto& more) {
    for (const auto* item : more) addOnce(list, item);
  };
  if (refusal.empty()) refusal = other.refusal;
  merge(publicClasses, other.publicClasses);
  merge(publicFields, other.publicFields);
  merge(publicMethods, other.publicMethods);
  merge(packageFields, other.packageFields);
  merge(packageMethods, other.packageMethods);
}

AccessPlan planMove(const CallGraph& calls, const Code& code, const Class& from, const Class& to) {
  AccessPlanner planner(calls, &from, to);
  for (const Instruction& instruction : code.instructions) planner.check(instruction);
  for (const ExceptionHandler& handler : code.handlers) planner.checkClass(handler.catchType);
  return std::move(planner.plan);
}

AccessPlan planUse(const CallGraph& calls, const Instruction& instruction, const Class& user) {
  AccessPlanner planner(calls, nullptr, user);
  planner.check(instruction);
  return std::move(planner.plan);
}

void widen(Program& program, const AccessPlan& plan) {
  for (const Class* type : plan.publicClasses) program.edit(*type).flags.set(Flag::Public);
  for (const Field* field : plan.packageFields) program.edit(*field).flags.clear(Flag::Private);
  for (const Field* field : plan.publicFields) makePublic(program.edit(*field).flags);
  for (const Method* method : plan.packageMethods) flagsToWiden(program.edit(*method)).clear(Flag::Private);
  for (const Method* method : plan.publicMethods) makePublic(flagsToWiden(program.edit(*method)));
}

}  // namespace jopt
