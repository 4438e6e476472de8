#include "optimizer/program/shrink.h"

#include <algorithm>
#include <optional>
#include <unordered_set>

#include "analysis/initialisation/class_initialisation.h"
#include "analysis/reach/linked_classes.h"
#include "analysis/reach/reachability.h"
#include "optimizer/program/jopizer_needs.h"

namespace jopt {
namespace {

using MethodSet = std::unordered_set<const Method*>;

void addOptionalHandlers(const Program& program, const Semantics& semantics, MethodSet& dispensable) {
  const auto add = [&](Opcode first, Opcode last) {
    for (Opcode opcode = first; opcode <= last; opcode = opcodeAfter(opcode, 1)) {
      if (const Method* handler = semantics.softwareHandler(program, {.opcode = opcode}))
        dispensable.insert(handler);
    }
  };
  add(Opcode::fadd, Opcode::dadd);
  add(Opcode::fsub, Opcode::dsub);
  add(Opcode::fmul, Opcode::dmul);
  add(Opcode::ldiv, Opcode::ddiv);
  add(Opcode::lrem, Opcode::drem);
  add(Opcode::fneg, Opcode::dneg);
  add(Opcode::i2f, Opcode::i2d);
  add(Opcode::l2f, Opcode::d2f);
  add(Opcode::fcmpl, Opcode::dcmpg);
  add(Opcode::multianewarray, Opcode::multianewarray);
}

/// Whether application code takes an object's address, and so may count on the layout of fields.
bool takesAddresses(const Reachability& reach) {
  const Semantics& semantics = reach.semantics();
  const auto takesAddress = [&](const Instruction& instruction) {
    return isInvoke(instruction.opcode) &&
           semantics.intrinsic(instruction.member()) == Intrinsic::Reinterpret &&
           instruction.member().descriptor.view().starts_with("(L");
  };
  return std::ranges::any_of(reach.followedMethods(), [&](const Method* method) {
    return !semantics.isRuntimeClass(method->owner) &&
           std::ranges::any_of(method->code->instructions, takesAddress);
  });
}

/// Decides on the unchanged program, and then changes it.
class Shrinker {
 public:
  Shrinker(Program& program, const Reachability& reach)
      : program_(program), reach_(reach), keepsLayouts_(takesAddresses(reach)) {}

  void run() {
    for (const auto& [name, type] : program_.classes()) {
      if (reach_.isUsed(name)) findBridges(type);
    }
    retainInitialisers();
    for (auto& [name, type] : program_.classes()) {
      if (reach_.isUsed(name)) shrinkMembers(type);
    }
    program_.classes().removeIf([&](Symbol name) { return !reach_.isUsed(name); });
    if (reach_.semantics().initialisesEagerly())
      restoreWhatJopizerNeeds(program_, reach_.semantics(), reach_.usage(), removedMethods_);
  }

 private:
  /// Finds the declarations that nobody names, and that still decide what happens.
  void findBridges(const Class& type) {
    const Method* initialiser = classInitialiserOf(type);
    const bool mustStayEager = type.isInterface() && initialiser && reach_.isReachable(*initialiser);
    for (const Method& method : type.methods) {
      // A default method makes its interface initialise with the classes that implement it.
      if (mustStayEager && method.code && !method.isStatic()) concrete_.insert(&method);
      if (!reach_.isNamed(method) && widensNamedMethod(type, method)) bridges_.insert(&method);
    }
  }

  /// Through such a method, classes of other packages override one that is package-private.
  bool widensNamedMethod(const Class& type, const Method& method) const {
    if (!isOverridableFromOutside(method)) return false;
    for (const Class* parent = program_.superclassOf(type); parent && !parent->isFromJdk;
         parent = program_.superclassOf(*parent)) {
      const Method* inherited = parent->findMethod(method.name, method.descriptor);
      if (inherited && reach_.isNamed(*inherited) && !isOverridableFromOutside(*inherited)) return true;
    }
    return false;
  }

  /// A linker takes only the classes that are mentioned, so the main class mentions all whose initialisers
  /// matter.
  void retainInitialisers() {
    const Class* mainClass = program_.classes().find(reach_.usage().mainClass);
    if (!reach_.semantics().initialisesEagerly() || !mainClass) return;
    std::vector<Symbol>& retained = program_.edit(*mainClass).retainedClasses;
    for (const Class* linked : linkedClasses(program_, reach_.semantics(), reach_.usage())) {
      const Method* initialiser = classInitialiserOf(*linked);
      if (!initialiser || !initialiser->code || reach_.isDispensable(*initialiser)) continue;
      if (linked != mainClass && std::ranges::count(retained, linked->name) == 0) {
        retained.push_back(linked->name);
      }
    }
  }

  void shrinkMembers(Class& type) {
    type.fields.remove_if(
        [&](const Field& field) { return !reach_.isNamed(field) && (field.isStatic() || !keepsLayouts_); });
    type.methods.remove_if([&](const Method& method) {
      if (reach_.isNamed(method) || bridges_.contains(&method) || concrete_.contains(&method)) return false;
      removedMethods_.push_back({method.owner, method.name, method.descriptor, method.flags});
      return true;
    });
    for (Method& method : type.methods) {
      if (method.code && !reach_.isReachable(method)) dropCode(type, method);
    }
  }

  void dropCode(const Class& type, Method& method) const {
    // Reflection sees the flags, and old JVMs refuse an abstract method in a class that is not abstract.
    const bool mayBeAbstract = !method.isStatic() && !method.isPrivate() && !method.isConstructor() &&
                               !concrete_.contains(&method) && !reach_.semantics().hasReflection();
    if (mayBeAbstract) {
      method.code = nullptr;
      method.flags.set(Flag::Abstract);
      for (const Flag flag : {Flag::Final, Flag::Synchronized, Flag::Strict}) method.flags.clear(flag);
      return;
    }
    method.code = codeThatNeverRuns(method, Origin(method.ref(), type.sourceFile, 0));
  }

  Program& program_;
  const Reachability& reach_;
  bool keepsLayouts_;
  MethodSet bridges_;   ///< Their declarations stay.
  MethodSet concrete_;  ///< They stay, and do not become abstract.
  std::vector<Member> removedMethods_;
};

}  // namespace

std::shared_ptr<const Code> codeThatNeverRuns(const Method& method, Origin origin) {
  Code stub{.instructions = {Instruction::push(NullConstant()), {.opcode = Opcode::athrow}},
            .maxStack = 1,
            .maxLocals = method.argumentWords()};
  for (Instruction& instruction : stub.instructions) instruction.origin = origin;
  return std::make_shared<const Code>(std::move(stub));
}

void removeUnreachable(Program& program, const Semantics& semantics, const Usage& usage,
                       UnusedHandlers handlers) {
  MethodSet dispensable = dispensableInitialisers(program, semantics, usage);
  if (handlers == UnusedHandlers::Empty && usage.isClosed())
    addOptionalHandlers(program, semantics, dispensable);
  const Reachability reach(program, semantics, usage, std::move(dispensable));
  Shrinker(program, reach).run();
}

}  // namespace jopt
