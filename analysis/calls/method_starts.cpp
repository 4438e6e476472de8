#include "analysis/calls/method_starts.h"

#include "analysis/reach/reachability.h"
#include "analysis/reach/roots.h"

namespace jopt {

MethodStarts::MethodStarts(const CallGraph& calls) : calls_(calls) {
  const Class* mainClass =
      calls.usage().isClosed() ? calls.program().findClass(calls.usage().mainClass) : nullptr;
  if (mainClass != nullptr && !calls.reachability().isOpen()) main_ = mainOf(calls.program(), *mainClass);
}

bool MethodStarts::isEntry(const Method& method) const {
  return std::ranges::count(calls_.usage().entries, method.ref()) != 0;
}

bool MethodStarts::isCalledByRuntime(const Method& method) const {
  return std::ranges::any_of(calls_.callers(method),
                             [&](const Method* caller) { return isInRuntime(*caller); });
}

bool MethodStarts::startsUnseen(const Method& method) const {
  const OutsideUser user = calls_.reachability().outsideUserOf(method);
  if (main_ == nullptr || user > OutsideUser::Platform || isInRuntime(method) || method.isClassInitialiser())
    return true;
  if (method.isStatic() && isCalledByRuntime(method)) return true;
  if (user == OutsideUser::Nobody || (&method == main_ && method.isStatic())) return false;
  const auto isRoot = [&](const Root& root) { return root.method == &method; };
  return method.isConstructor() || calls_.callers(method).empty() || &method == main_ ||
         (method.isStatic() &&
          (!isEntry(method) || std::ranges::any_of(calls_.semantics().roots(calls_.program()), isRoot)));
}

std::vector<const Method*> MethodStarts::constructorsFor(const Method& body) const {
  const Program& program = calls_.program();
  std::vector<const Method*> constructors;
  for (const Class* type : calls_.reachability().usedClasses()) {
    if (!calls_.isInstantiated(type->name) || !program.isSubtype(type->name, body.owner) ||
        program.selectMethod(*type, body) != &body)
      continue;
    const std::size_t before = constructors.size();
    for (const Method& method : type->methods) {
      if (method.isConstructor() && method.code && calls_.isReachable(method) &&
          !calls_.reachability().isOpaque(*type))
        constructors.push_back(&method);
    }
    if (constructors.size() == before) return {};
  }
  return constructors;
}

}  // namespace jopt
