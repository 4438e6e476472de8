// Which methods of initialiser_order.h a linker reads, and which of those decide the order.

#include <algorithm>
#include <unordered_map>

#include "analysis/initialisation/initialiser_effects.h"
#include "analysis/initialisation/initialiser_order.h"
#include "analysis/reach/reachability.h"

namespace jopt {
namespace {

/// A set of classes that tells only whether it has none, one or more.
struct FewClasses {
  Symbol first;
  bool hasMore = false;

  void add(const FewClasses& other) {
    hasMore |= other.hasMore || (!first.empty() && !other.first.empty() && first != other.first);
    if (first.empty()) first = other.first;
  }
};

using ClassesByMethod = std::unordered_map<const Method*, FewClasses>;

/// For each class, those among it and its superclasses whose initialisers can tell when they run.
std::unordered_map<Symbol, FewClasses> sensitiveClasses(const CallGraph& calls) {
  std::unordered_map<Symbol, FewClasses> sensitive;
  for (const Class* type : calls.reachability().usedClasses()) {
    if (calls.semantics().isRuntimeClass(type->name)) continue;
    FewClasses classes = sensitive[type->superName];
    const Method* initialiser = classInitialiserOf(*type);
    if (initialiser && !isSelfContained(calls.program(), *initialiser)) classes.add({type->name});
    sensitive[type->name] = classes;
  }
  return sensitive;
}

/// Gives each method the classes of its neighbours, whose components come first.
void spread(const auto& components, const auto& neighboursOf, ClassesByMethod& classes) {
  for (const std::vector<const Method*>& component : components) {
    FewClasses joined;
    for (const Method* method : component) {
      joined.add(classes[method]);
      for (const Method* neighbour : neighboursOf(*method)) joined.add(classes[neighbour]);
    }
    for (const Method* method : component) classes[method] = joined;
  }
}

}  // namespace

std::unordered_set<const Method*> methodsBelowInitialisers(const CallGraph& calls) {
  std::unordered_set<const Method*> below;
  std::vector<const Method*> pending;
  const auto visit = [&](const Method* method) {
    if (method && method->code && calls.isReachable(*method) && below.insert(method).second)
      pending.push_back(method);
  };
  for (const Method* method : calls.methods()) {
    if (method->isClassInitialiser()) visit(method);
  }
  while (!pending.empty()) {
    const Method& method = *pending.back();
    pending.pop_back();
    for (const Instruction& instruction : method.code->instructions) {
      if (!isInvoke(instruction.opcode)) continue;
      visit(calls.program().resolveMethod(instruction.member()));
      std::ranges::for_each(calls.targets(method.owner, instruction).methods, visit);
    }
  }
  return below;
}

std::unordered_set<const Method*> methodsThatOrderInitialisers(const CallGraph& calls) {
  std::unordered_map<Symbol, FewClasses> sensitive = sensitiveClasses(calls);
  ClassesByMethod named;
  ClassesByMethod initialising;
  for (const Method* method : calls.methods()) {
    if (method->isClassInitialiser()) initialising[method].add({method->owner});
    for (const Instruction& instruction : method->code->instructions)
      named[method].add(sensitive[classStartedBy(calls.program(), instruction)]);
  }
  const auto& calleesFirst = calls.components();
  spread(calleesFirst, [&](const Method& method) { return calls.callees(method); }, named);
  spread(
      std::vector(calleesFirst.rbegin(), calleesFirst.rend()),
      [&](const Method& method) { return calls.callers(method); }, initialising);

  std::unordered_set<const Method*> methods;
  for (const Method* method : calls.methods()) {
    FewClasses tied = named[method];
    if (tied.first.empty() || initialising[method].first.empty()) continue;
    tied.add(initialising[method]);
    if (tied.hasMore) methods.insert(method);
  }
  return methods;
}

}  // namespace jopt
