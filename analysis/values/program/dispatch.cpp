#include "analysis/values/program/dispatch.h"

#include "classfile/model/descriptor.h"

namespace jopt {

Dispatch::Dispatch(const Step& invoke, const Evaluation& state, const HeapSites* sites)
    : invoke_(invoke), plan_(state.plan()) {
  if (invoke.targets == nullptr) return;
  const ValueInfo first = invoke.left == noSlot ? ValueInfo() : state[invoke.left];
  const Program& program = plan_.calls->program();
  const MemberRef& named = plan_.function[invoke.node].member();
  if (invoke.opcode == Opcode::invokevirtual || invoke.opcode == Opcode::invokeinterface)
    resolved_ = program.resolveMethod(named);
  isComplete = true;
  if (resolved_ == nullptr || sites == nullptr || first.sites.empty()) {
    addForeign(first);
    return;
  }
  const ValueInfo object = first.withoutNull();
  for (const HeapSite site : first.sites.ids()) {
    const Allocation& made = (*sites)[site];
    const Symbol className = made.isArray() ? objectClassName() : made.className;
    const ValueInfo receiver = sites->part(object, IdSet::of(site));
    if (const Method* selected = selectedBy(className)) {
      add(selected, receiver);
    } else if (made.isArray() || !program.hasWholeHierarchy(className) ||
               program.isSubtype(className, named.owner)) {
      addForeign(receiver);
    }
  }
  if (first.isForeign) addForeign(first.foreignPart());
}

const Method* Dispatch::selectedBy(Symbol className) const {
  const Program& program = plan_.calls->program();
  const Class* type = resolved_ == nullptr || className.empty() ? nullptr : program.findClass(className);
  if (type == nullptr || !program.isSubtype(className, plan_.function[invoke_.node].member().owner))
    return nullptr;
  const Method* selected = program.selectMethod(*type, *resolved_);
  return std::ranges::count(invoke_.targets->methods, selected) != 0 ? selected : nullptr;
}

void Dispatch::add(const Method* method, const ValueInfo& first) {
  const auto known = std::ranges::find(targets, method, &Target::method);
  if (known == targets.end()) return targets.push_back({method, first});
  known->first = join(known->first, first);
}

void Dispatch::addForeign(const ValueInfo& receiver) {
  const CallTargets& all = *invoke_.targets;
  if (const Method* selected =
          all.complete && all.methods.size() <= 1 ? nullptr : selectedBy(receiver.exactClass))
    return add(selected, receiver);
  // A call with no target is not trusted to end its path: on JOP, objects can be made from integers.
  isComplete = isComplete && all.complete && !all.methods.empty();
  for (const Method* method : all.methods) add(method, receiver);
}

/// A statement that contradicts the code is left for a checked run to report.
void Dispatch::restrictTo(std::span<const Symbol> classes, const HeapSites& sites) {
  if (resolved_ == nullptr) return;
  Dispatch stated = *this;
  stated.targets.clear();
  for (const Symbol className : classes) {
    const auto target = std::ranges::find(targets, selectedBy(className), &Target::method);
    if (target == targets.end() && !isComplete) return;
    if (target == targets.end()) continue;
    const IdSet own =
        target->first.sites.where([&](HeapSite site) { return sites[site].className == className; });
    const ValueInfo receiver =
        join(sites.part(target->first, own), meet(target->first.foreignPart(), ValueInfo::object(className)));
    if (!receiver.withoutNull().isNone()) stated.add(target->method, receiver);
  }
  if (stated.targets.empty()) return;
  targets = stated.targets;
  isComplete = true;
}

}  // namespace jopt
