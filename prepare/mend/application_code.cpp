#include "prepare/mend/application_code.h"

#include <algorithm>
#include <unordered_set>

#include "ir/graph/closure.h"

namespace jopt {

std::vector<const Method*> codeRunByApplication(const CallGraph& calls) {
  const Semantics& semantics = calls.semantics();
  const auto startsApplication = [&](const Method& method) {
    if (!semantics.isInRuntimePackage(method.owner)) return true;
    if (std::ranges::count(calls.usage().entries, method.ref()) > 0) return true;
    // A main class, a thread or an initialiser may lie in a package of the runtime.
    return calls.usage().isClosed() && !semantics.isRuntimeClass(method.owner) &&
           calls.isUsedFromOutside(method);
  };
  std::unordered_set<const Method*> reached;
  for (const Method* method : calls.methods()) {
    if (startsApplication(*method))
      addClosure(reached, *method, [&](const Method& caller) { return calls.callees(caller); });
  }
  std::vector<const Method*> methods = calls.methods();
  std::erase_if(methods, [&](const Method* method) { return !reached.contains(method); });
  return methods;
}

}  // namespace jopt
