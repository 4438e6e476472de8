#pragma once

#include <functional>
#include <span>
#include <string>
#include <variant>

#include "analysis/values/domain/induction.h"
#include "analysis/values/function_values.h"
#include "ir/ssa/reference_types.h"
#include "optimizer/context/context.h"
#include "optimizer/program/access.h"

// A candidate trades bytes for cycles in one method. Its kind says whether it is legal and how to rewrite the
// code. The queue decides the rest: it rewrites a copy, cleans it up, lowers it, and takes gain and size from
// the result.

namespace jopt {

/// The other methods, as they stand now.
class Bodies {
 public:
  virtual ~Bodies() = default;
  /// Null for a method that keeps its code.
  virtual const ssa::Function* functionOf(const Method& method) const = 0;
  /// For a method without a function.
  virtual std::string whyKept(const Method& method) const = 0;
  /// The bytes of a method's code.
  virtual unsigned sizeOf(const Method& method) const = 0;
  /// Whether it would go with the last instruction that calls it, and there is just one.
  virtual bool diesWithOneCall(const Method& method) const = 0;
  /// Whether the method that was made for this HelperPlan::key is in use, so that one more call adds no
  /// bytes.
  virtual bool hasLiveHelper(const std::string& /*key*/) const { return false; }
};

/// A copy of a method's function that a candidate changes.
struct Rewrite {
  const Context& context;
  const Bodies& bodies;
  ssa::Function function;
  AccessPlan access;
  /// Methods whose work moved into the function, each with its calls for one call of the function.
  std::vector<std::pair<const Method*, double>> absorbed;
  std::string refusal;  ///< Set if the rewrite turns out not to be legal.
  MemberRef helper;     ///< The method that was made for Candidate::helper.
};

/// A method that is yet to join its class.
struct HelperDraft {
  Method method;
  ssa::Function function;  ///< Its `method` is set once that has its place.
  /// The candidate's function with the call in it, if Candidate::apply does not put that in.
  std::optional<ssa::Function> caller;
};

/// A new static method that a candidate calls.
struct HelperPlan {
  const Method* source;  ///< It does some of this method's work, and joins its class.
  std::string key;       ///< Candidates with the same key share one method, unless it is empty.
  double calls = 0;      ///< For one call of the candidate's method.
  /// Gives the method, or why there can be none.
  std::function<std::variant<HelperDraft, std::string>(const Context&, const ssa::Function& source)> draft;
};

struct Candidate {
  Origin origin;
  std::string subject;  ///< What it changes. With the origin it tells the candidate from others of its kind.
  std::string refusal;  ///< Why it is not legal; empty if it may be tried.
  /// Hopeful guesses, which only order the trials. Cycles are those saved in one call of the method.
  double cycles = 0;
  int bytes = 0;
  /// It may lose a flow fact or hide a loop's bound from the analysis, so its effect on the bound is
  /// confirmed early.
  bool mayHideBounds = false;
  std::function<void(Rewrite&)> apply;
  std::optional<HelperPlan> helper;
};

/// A clean function, with what is known about it. Its loops are reducible and have preheaders.
struct MethodView {
  const Context& context;
  const Bodies& bodies;
  const ssa::Function& function;
  const ssa::ControlFlow& flow;
  const std::vector<double>& frequencies;  ///< Of each block, for one call.
  bool isTuned = false;                    ///< Compiling the function again as it is would save no time.
  bool isBounded =
      false;  ///< The analysis of an entry will show if the method needs a flow fact that it loses.

  /// Worked out on first use.
  const FunctionValues& values() const {
    if (!knownValues) knownValues.emplace(function, flow, &context.values);
    return *knownValues;
  }
  const ssa::ReferenceTypes& types() const {
    if (!knownTypes) knownTypes.emplace(function, flow, context.program);
    return *knownTypes;
  }
  const std::vector<LoopInduction>& inductions() const {
    if (knownInductions.empty()) knownInductions = findInductions(function, flow);
    return knownInductions;
  }

  mutable std::optional<FunctionValues> knownValues;
  mutable std::optional<ssa::ReferenceTypes> knownTypes;
  mutable std::vector<LoopInduction> knownInductions;
};

/// Reflection would see a new method, and the linker orders class initialisers by the calls below them.
bool mayCallHelpers(const MethodView& view);

/// Whether a stated range holds of the method's arguments at each call, which a copy of it does not know.
bool hasStatedArguments(const Context& context, const Method& method);

/// For a candidate that loses a flow fact. It stands only where the analysis can show that no bound needs it.
void noteLostFact(const MethodView& view, Candidate& candidate);

/// Of the invoke at this position. That of a constructor is legal only if the object then goes.
Candidate inliningOfCall(const MethodView& view, ssa::BlockId block, std::size_t position);

struct CandidateKind {
  std::string_view name;
  void (*propose)(const MethodView& view, std::vector<Candidate>& candidates);
};

std::span<const CandidateKind> candidateKinds();

void proposeTuning(const MethodView& view, std::vector<Candidate>& candidates);
void proposeInlining(const MethodView& view, std::vector<Candidate>& candidates);
void proposeReplacingObjects(const MethodView& view, std::vector<Candidate>& candidates);
void proposeRematerializing(const MethodView& view, std::vector<Candidate>& candidates);
void proposeSwitchLowering(const MethodView& view, std::vector<Candidate>& candidates);
void proposeExpanding(const MethodView& view, std::vector<Candidate>& candidates);
void proposeNarrowing(const MethodView& view, std::vector<Candidate>& candidates);
void proposeDroppingCasts(const MethodView& view, std::vector<Candidate>& candidates);
void proposeRotating(const MethodView& view, std::vector<Candidate>& candidates);
void proposeUnrolling(const MethodView& view, std::vector<Candidate>& candidates);
void proposeUnswitching(const MethodView& view, std::vector<Candidate>& candidates);
void proposeStrengthReduction(const MethodView& view, std::vector<Candidate>& candidates);
void proposeSpecialising(const MethodView& view, std::vector<Candidate>& candidates);
void proposeSplitting(const MethodView& view, std::vector<Candidate>& candidates);
void proposeFlattening(const MethodView& view, std::vector<Candidate>& candidates);
void proposeSinkingStores(const MethodView& view, std::vector<Candidate>& candidates);
void proposeThreading(const MethodView& view, std::vector<Candidate>& candidates);

}  // namespace jopt
