#pragma once

#include "analysis/values/engine/evaluation.h"
#include "analysis/values/program/heap_sites.h"

namespace jopt {

/// The methods that an invoke can run, given its receiver.
struct Dispatch {
  struct Target {
    const Method* method;
    ValueInfo
        first;  ///< The first operand, if there is one. Of a receiver, the part that selects the method.
  };

  /// Without `sites`, it goes only by the receiver's exact class.
  Dispatch(const Step& invoke, const Evaluation& state, const HeapSites* sites);

  /// Believes that the receiver of a virtual call is of one of these classes.
  void restrictTo(std::span<const Symbol> classes, const HeapSites& sites);

  boost::container::small_vector<Target, 2> targets;
  bool isComplete = false;

 private:
  void add(const Method* method, const ValueInfo& first);
  void addForeign(const ValueInfo& receiver);
  /// Null unless the call graph has it.
  const Method* selectedBy(Symbol className) const;

  const Step& invoke_;
  const Plan& plan_;
  const Method* resolved_ = nullptr;  ///< Of a virtual call.
};

/// Whether a call of the method faults on a null receiver. JOP calls a private method without looking.
inline bool checksReceiver(const Method& callee, const Plan& caller) {
  return !callee.isStatic() && (!callee.isPrivate() || caller.faultsAreExceptions());
}

}  // namespace jopt
