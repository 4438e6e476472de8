#include "analysis/initialisation/initialiser_ties.h"

#include <unordered_map>

#include "analysis/initialisation/initialisers.h"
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

/// The class that the instruction would initialise on a JVM.
Symbol classUsedBy(const Program& program, const Instruction& instruction) {
  const Member* member = nullptr;
  switch (instruction.opcode) {
    case Opcode::new_: return instruction.className();
    case Opcode::getstatic:
    case Opcode::putstatic: member = program.resolveField(instruction.member()); break;
    case Opcode::invokestatic: member = program.resolveMethod(instruction.member()); break;
    default: break;
  }
  return member ? member->owner : Symbol();
}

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

std::unordered_set<const Method*> methodsThatOrderInitialisers(const CallGraph& calls) {
  if (!calls.semantics().initialisesEagerly()) return {};
  std::unordered_map<Symbol, FewClasses> sensitive = sensitiveClasses(calls);
  ClassesByMethod named;
  ClassesByMethod initialising;
  for (const Method* method : calls.methods()) {
    if (method->isClassInitialiser()) initialising[method].add({method->owner});
    for (const Instruction& instruction : method->code->instructions)
      named[method].add(sensitive[classUsedBy(calls.program(), instruction)]);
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
