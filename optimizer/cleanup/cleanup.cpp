#include "optimizer/cleanup/cleanup.h"

#include <array>

#include "ir/editing/editing.h"
#include "ir/ssa/verifier.h"
#include "optimizer/cleanup/passes.h"

namespace jopt {
namespace {

class Cleaner {
 public:
  Cleaner(ssa::Function& function, const Context& context, Aim aim)
      : function_(function), context_(context), aim_(aim) {}

  void run() {
    checked("the rewrite", true);
    // Each round can move a value out of one more loop. The limit only guards against passes that undo each
    // other.
    constexpr int mostRounds = 12;
    for (int round = 0; round < mostRounds; ++round) {
      settleCheapPasses();
      if (!runCostlyPasses()) return;
    }
    settleCheapPasses();
  }

 private:
  bool checked(std::string_view pass, bool changed) const {
    if (changed && context_.verifiesEachPass) ensureValid(function_, pass);
    return changed;
  }

  void settleCheapPasses() {
    for (bool changed = true; changed;) {
      checked("phi removal", simplifyPhis(function_));
      changed = checked("value numbering", numberValues(function_, ssa::ControlFlow(function_), context_));
      changed |= checked("dead-code removal", removeDeadCode(function_, context_));
      changed |= checked("flow simplification", simplifyFlow(function_));
    }
    checked("adding preheaders", addPreheaders(function_, ssa::ControlFlow(function_)));
    compact(function_);
  }

  /// A pass that changes an edge ends the round, as the others would see a stale control flow.
  bool runCostlyPasses() {
    const ssa::ControlFlow flow(function_);
    if (checked("range folding", applyRanges(function_, flow, context_))) return true;
    const bool hoists = aim_ == Aim::Speed && context_.isEnabled("hoist");
    if (context_.isEnabled("reuse-load") &&
        checked("load reuse", reuseLoads(function_, flow, context_, hoists)))
      return true;
    if (hoists && checked("hoisting", hoistInvariants(function_, flow, context_))) return true;
    if (context_.isEnabled("remove-store") &&
        checked("store removal", removeStores(function_, flow, context_)))
      return true;
    if (checked("select folding", computeSelects(function_, flow, context_))) return true;
    // Checks that are now known to pass no longer keep an unused load alive.
    return checked("dead-code removal", removeDeadCode(function_, context_));
  }

  ssa::Function& function_;
  const Context& context_;
  Aim aim_;
};

}  // namespace

void cleanUp(ssa::Function& function, const Context& context, Aim aim) {
  Cleaner(function, context, aim).run();
}

std::span<const std::string_view> optionalPasses() {
  static constexpr std::array<std::string_view, 3> names{"reuse-load", "remove-store", "hoist"};
  return names;
}

}  // namespace jopt
