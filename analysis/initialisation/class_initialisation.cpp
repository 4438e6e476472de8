#include "analysis/initialisation/class_initialisation.h"

#include <algorithm>

#include "analysis/initialisation/initialiser_effects.h"
#include "analysis/initialisation/initialiser_order.h"
#include "analysis/reach/reachability.h"
#include "classfile/model/descriptor.h"

namespace jopt {
namespace {

bool hasInitialiserWithEffect(const Reachability& reach, const Class& type) {
  // The JVM has set these up before any program starts, or nobody can tell.
  if (type.isLibrary && packageOf(type.name) == "java/lang") return false;
  const Method* initialiser = classInitialiserOf(type);
  if (!initialiser) return type.isLibrary && !type.isFromJdk;
  return reach.isOpaque(type) || !isSelfContained(reach.program(), *initialiser);
}

std::unordered_map<Symbol, std::vector<const Class*>> findStartedInitialisers(const Reachability& reach) {
  std::unordered_map<Symbol, std::vector<const Class*>> started;
  std::unordered_set<const Class*> withEffect;
  for (const Class* type : reach.usedClasses()) {
    if (hasInitialiserWithEffect(reach, *type)) withEffect.insert(type);
    if (!reach.program().hasWholeHierarchy(type->name)) continue;
    std::ranges::copy_if(reach.program().supertypesOf(*type), std::back_inserter(started[type->name]),
                         [&](const Class* supertype) {
                           return withEffect.contains(supertype) && isInitialisedWith(*supertype, *type);
                         });
  }
  return started;
}

/// The methods that can run before main: what the class initialisers and the runtime reach. An instance
/// method counts only once a constructor of its class does.
std::unordered_set<const Method*> findBootMethods(const CallGraph& calls) {
  std::unordered_set<const Method*> early;
  std::unordered_set<Symbol> constructed;
  std::unordered_map<Symbol, std::vector<const Method*>> waiting;
  std::vector<const Method*> pending;
  for (const Root& root : calls.semantics().roots(calls.program())) pending.push_back(root.method);
  for (const Method* method : calls.methods()) {
    // A thread or a handler may be started at any time once its object exists.
    if (method->isClassInitialiser() || (!method->isStatic() && !method->isConstructor() &&
                                         calls.isUsedFromOutside(*method) && method->name == "run")) {
      pending.push_back(method);
    }
  }
  const auto needsConstruction = [&](const Method& method) {
    const Class* owner = calls.program().findClass(method.owner);
    return !method.isStatic() && !method.isConstructor() && !owner->isInterface() &&
           !method.owner.view().starts_with("java/") &&
           std::ranges::any_of(owner->methods, [&](const Method& other) {
             return other.isConstructor() && calls.isReachable(other);
           });
  };
  while (!pending.empty()) {
    const Method* method = pending.back();
    pending.pop_back();
    if (early.contains(method)) continue;
    if (!constructed.contains(method->owner) && needsConstruction(*method)) {
      waiting[method->owner].push_back(method);
      continue;
    }
    early.insert(method);
    if (method->isConstructor() && constructed.insert(method->owner).second) {
      pending.insert(pending.end(), waiting[method->owner].begin(), waiting[method->owner].end());
    }
    if (calls.isReachable(*method))
      pending.insert(pending.end(), calls.callees(*method).begin(), calls.callees(*method).end());
  }
  return early;
}

}  // namespace

ClassInitialisation::ClassInitialisation(const CallGraph& calls)
    : calls_(calls),
      isEager_(calls.semantics().initialisesEagerly()),
      started_([this] { return findStartedInitialisers(calls_.reachability()); }),
      bootMethods_([this] { return isEager_ ? findBootMethods(calls_) : MethodSet(); }),
      ordering_([this] {
        return isEager_ ? Ordering{methodsBelowInitialisers(calls_), methodsThatOrderInitialisers(calls_)}
                        : Ordering();
      }) {}

bool ClassInitialisation::mayStart(Symbol user, Symbol className) const {
  if (isEager_) return false;
  // A class and its superclasses have begun to initialise before any of its code runs. An interface need not
  // have, when a superclass's initialiser calls a default method.
  const Program& program = calls_.program();
  const auto hasBegun = [&](const Class* type) {
    return type && !type->isInterface() && program.isSubtype(user, type->name);
  };
  const auto found = started_->find(className);
  if (found != started_->end() && std::ranges::all_of(found->second, hasBegun)) return false;
  return !hasBegun(program.findClass(className));
}

std::vector<const Class*> ClassInitialisation::order(const std::vector<const Class*>& classes,
                                                     Diagnostics& diagnostics) const {
  return orderInitialisers(classes, calls_, diagnostics);
}

ClassInitialisation::MethodSet dispensableInitialisers(const Program& program, const Semantics& semantics,
                                                       const Usage& usage) {
  std::optional<CallGraph> calls;
  if (semantics.initialisesEagerly()) calls.emplace(program, semantics, usage);
  const ClassInitialisation::MethodSet ordering =
      calls ? methodsThatOrderInitialisers(*calls) : ClassInitialisation::MethodSet();
  ClassInitialisation::MethodSet dispensable;
  for (const auto& [name, type] : program.classes()) {
    const Method* initialiser = classInitialiserOf(type);
    if (!initialiser || ordering.contains(initialiser)) continue;
    if (calls ? isConfined(*calls, *initialiser) : isSelfContained(program, *initialiser))
      dispensable.insert(initialiser);
  }
  return dispensable;
}

}  // namespace jopt
