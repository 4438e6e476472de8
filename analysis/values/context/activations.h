#pragma once

#include <deque>
#include <unordered_set>

#include "analysis/values/context/known_fields.h"
#include "analysis/values/program/summary.h"
#include "ir/graph/cfg.h"

namespace jopt {

/// What a call passes, in its arguments and in the fields that the callee touches.
struct CallState {
  std::vector<ValueInfo> arguments;
  KnownFields fields;

  bool operator==(const CallState&) const = default;
};

struct AbstractActivation;

/// What all contexts of a method share.
struct AnalysedMethod {
  const Method& method;
  const Plan* plan = nullptr;            ///< Null if it has no SSA form.
  std::unique_ptr<PlannedCode> ownPlan;  ///< Where the program's summary has none for this code.
  std::vector<StepIndex> stepAt;         ///< By instruction.
  std::vector<const Method*> handlerAt;  ///< By instruction, for software bytecodes.
  std::vector<AbstractActivation*> activations;
};

/// A method, evaluated for what some calls pass to it.
struct AbstractActivation {
  const AnalysedMethod& code;
  CallState call;
  std::optional<Evaluation> state;
  std::vector<bool> throwingBlocks;
  std::unordered_map<StepIndex, KnownFields> fieldsBeforeCalls;

  ValueInfo result = ValueInfo::none();
  KnownFields fieldsOnReturn;
  bool mayThrow = false;
};

/// Evaluates methods on demand, and remembers them. Unlike the program's summary, it believes the stated
/// ranges.
class Activations {
 public:
  Activations(const ProgramSummary& summary, const Method& entry);

  /// A recursive method, and one that has too many activations, gets the one for all its calls.
  const AbstractActivation& get(const Method& method, CallState call);
  const AbstractActivation& forAllCalls(const Method& method);
  /// What a call with these operands passes to `callee`.
  CallState stateFor(const Method& callee, const Plan& plan, const Step& invoke,
                     std::vector<ValueInfo> operands, const KnownFields& fields) const;
  /// Whether `get` may be called while a caller is being evaluated.
  bool canNest(const Method& callee) const;

  const ProgramSummary& summary() const { return summary_; }
  const FieldUses& fieldUses() const { return fieldUses_; }
  /// Whether nothing but the code that is analysed changes the field while it runs.
  bool isFollowed(const Field& field) const;
  /// What the step gives in any context.
  ValueInfo generalResultOf(const Step& step, const Evaluation& state) const;

 private:
  AnalysedMethod& analysed(const Method& method);
  const AbstractActivation& evaluate(AnalysedMethod& code, CallState call);

  const ProgramSummary& summary_;
  FieldUses fieldUses_;
  std::unordered_set<const Method*> withCaughtFaults_;
  std::unordered_map<const Method*, AnalysedMethod> methods_;
  std::deque<AbstractActivation> activations_;
  unsigned depth_ = 0;
};

}  // namespace jopt
