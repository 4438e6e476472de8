#pragma once

#include "analysis/values/context/activations.h"

namespace jopt {

/// What each step of one activation does to the known fields.
class FieldTracker {
 public:
  FieldTracker(const Activations& activations, const AbstractActivation& activation);

  /// Each changes `fields`. `general` is what a load gives in any context.
  ValueInfo load(const Step& step, const ValueInfo& general);
  void store(const Step& step);
  void allocate(const Step& step);
  /// After `weaken`. `returned` and `parameter` are as in AbstractActivation.
  void comeBackFrom(const Step& call, const KnownFields& returned, std::optional<unsigned> parameter);
  /// Notes that two references are one object, or with noValue that this is not known.
  void identify(ssa::Value value, ssa::Value other);

  /// Adds to each fact what the step may store there, however often it runs.
  void weaken(KnownFields& known, const Step& step) const;
  /// In the callee's terms.
  KnownFields passedBy(const Step& call) const;
  /// In the caller's terms. `returned` may be noValue.
  KnownFields visibleAfterReturn(ssa::Value returned) const;
  std::optional<unsigned> parameterThatIs(ssa::Value value) const;

  KnownFields fields;

 private:
  using Fact = KnownFields::Fact;

  ssa::Value firstNameOf(ssa::Value object) const;
  ssa::Value objectOf(const Step& access) const;
  ValueInfo valueOf(ssa::Value object) const { return object == ssa::noValue ? ValueInfo() : state_[object]; }
  bool isImmutable(const Field& field) const;
  ValueInfo weakened(const Fact& fact) const;
  bool isWithinReach(const Fact& fact, const Step& call) const;

  const Activations& activations_;
  const ProgramSummary& summary_;
  const SiteView view_;
  const Evaluation& state_;
  const ssa::Function& function_;
  const std::map<ssa::Value, ssa::Value>& loaded_;
  std::unordered_map<ssa::Value, ssa::Value> firstNames_;
};

/// What both say, or if they contradict each other, `special`.
ValueInfo within(const ValueInfo& general, const ValueInfo& special);

}  // namespace jopt
