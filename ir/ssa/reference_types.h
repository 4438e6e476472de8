#pragma once

#include "classfile/verify/types.h"
#include "ir/ssa/control_flow.h"

namespace jopt::ssa {

/// The class of each reference, as the verifier will see it. It follows from the definitions, with a phi as
/// the common supertype of its arguments, so it is worked out on demand and no edit can leave a stale one.
class ReferenceTypes {
 public:
  /// `receiver`, unless empty, stands in for the class of `this`.
  ReferenceTypes(const Function& function, const ControlFlow& flow, const Program& program,
                 Symbol receiver = {});

  /// Empty for null, and where a class is missing.
  Symbol classOf(Value value) const;
  /// By the verifier's rules, under which any object fits an interface.
  bool fits(Value value, Symbol wanted) const;
  /// Whether each field access, call, return and throw gets references of the classes that it names.
  bool fitsAllUses() const;

 private:
  FrameType ofDefinition(const Node& node) const;
  bool mergeIntoTarget(const Edge& edge);
  bool fitsDescriptor(Value value, Symbol descriptor) const;
  bool fitsOperands(const Node& node) const;

  const Function& function_;
  const ControlFlow& flow_;
  const Program& program_;
  std::vector<FrameType> types_;  ///< By value. Null is also what nothing has reached yet.
};

}  // namespace jopt::ssa
