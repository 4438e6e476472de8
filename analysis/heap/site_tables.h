#pragma once

#include <optional>
#include <unordered_map>
#include <vector>

#include "analysis/heap/allocation_sites.h"
#include "analysis/heap/array_flow.h"

namespace jopt {

/// The variables that stand for the parts of a program. Members go by name, since the optimizer adds and
/// removes methods, and an address may come to mean another one.
struct AllocationSites::Tables {
  using Variable = ArrayFlow::Variable;

  struct MethodVariables {
    std::vector<Variable> parameters;
    Variable result = ArrayFlow::nowhere;
    std::vector<ArrayAccess> accesses;
    bool storesAnywhere = false;
  };

  /// The sites that one source line has for one class of array.
  struct SitesOfLine {
    std::uint32_t line;
    Symbol arrayClass;
    ArraySet arrays;
  };

  /// Collects the constraints of the whole program and solves them.
  explicit Tables(const CallGraph& callGraph);

  const MethodVariables* find(const Method& method) const {
    const auto found = methods.find(method.ref());
    return found == methods.end() ? nullptr : &found->second;
  }

  /// Calls `fromVariable` or `fromArrays` for each place that the result of an invoke can come from, and
  /// `fromOperand` if it can be one of the call's operands.
  void forEachResult(Symbol caller, const ssa::Node& call, const auto& fromVariable, const auto& fromArrays,
                     const auto& fromOperand) const;

  /// What an intrinsic or a method that makes a hardware array gives, and empty for all others.
  std::optional<ArraySet> fabricatedBy(Symbol caller, const ssa::Node& call) const;

  const CallGraph& calls;
  ArrayFlow flow;
  std::vector<AllocationSite> sites;
  std::unordered_map<MemberRef, Variable> fields;  ///< By their declarations and by all names that code uses.
  std::unordered_map<MemberRef, MethodVariables> methods;
  std::unordered_map<MemberRef, std::vector<SitesOfLine>> sitesByOrigin;
  std::vector<Variable> addressesTaken;  ///< By the application.
  bool followsAddresses = false;         ///< The application reads from an address that it computes.
  bool hasDevices = false;
  bool hasStoresAnywhere = false;
};

/// Whether a variable with this descriptor can hold an array.
bool canHoldArray(Symbol descriptor);

/// The class of what a newarray, anewarray or multianewarray makes, and empty for other nodes.
Symbol allocatedArrayClass(const ssa::Node& node);

/// The class that the node was written in, before any inlining.
Symbol authorOf(const ssa::Node& node, Symbol holder);

void AllocationSites::Tables::forEachResult(Symbol caller, const ssa::Node& call, const auto& fromVariable,
                                            const auto& fromArrays, const auto& fromOperand) const {
  const MemberRef& named = call.member();
  if (const std::optional<ArraySet> fabricated = fabricatedBy(caller, call)) {
    fromArrays(*fabricated);
    if (calls.semantics().intrinsic(named) != Intrinsic::Pure) return;
    for (const ssa::Value operand : call.operands) fromOperand(operand);
    return;
  }
  // A copy has the length and the elements of its original, so it can pass for it.
  if (named.name == "clone" && named.descriptor == "()Ljava/lang/Object;" && !call.operands.empty()) {
    fromOperand(call.operands[0]);
    if (named.owner.view().starts_with('[')) return;
  }
  const CallTargets& targets = calls.targets(caller, call.opcode, named);
  if (!targets.complete) fromVariable(ArrayFlow::outside);
  for (const Method* target : targets.methods) {
    if (const MethodVariables* callee = find(*target)) {
      fromVariable(callee->result);
    } else {
      const Class* owner = calls.program().findClass(target->owner);
      const bool isNew = target->code && !owner->isLibrary;
      fromArrays(isNew ? ArraySet::unknown() : flow[ArrayFlow::outside]);
    }
  }
}

}  // namespace jopt
