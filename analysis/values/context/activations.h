#pragma once

#include <deque>
#include <unordered_set>

#include "analysis/values/context/known_fields.h"
#include "analysis/values/program/dispatch.h"
#include "analysis/values/program/site_view.h"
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
  const PlannedCode* planned = nullptr;  ///< Null if it has no SSA form.
  std::unique_ptr<PlannedCode> ownPlan;  ///< Where the program's summary has none for this code.
  std::vector<StepIndex> stepAt;         ///< By instruction.
  std::vector<const Method*> handlerAt;  ///< By instruction, for software bytecodes.
  std::vector<AbstractActivation*> activations;
  std::size_t rehearsed = 0;  ///< Of the activations.
};

/// A method, evaluated for what some calls pass to it.
struct AbstractActivation {
  const AnalysedMethod& code;
  CallState call;
  std::optional<Evaluation> state;
  std::vector<bool> throwingBlocks;
  std::unordered_map<StepIndex, KnownFields> fieldsAtCalls;  ///< In the callee's terms.

  bool isDone = false;
  ValueInfo result = ValueInfo::none();
  KnownFields fieldsOnReturn;
  std::optional<unsigned> returnedParameter;  ///< If it always returns that one, as a builder does.
  bool mayThrow = false;
};

/// Evaluates methods on demand, and remembers them.
class Activations {
 public:
  /// For the bound of an entry. Unlike the program's summary, it then believes the stated ranges and
  /// receivers.
  Activations(const ProgramSummary& summary, const Method& entry);
  /// For the code before the entries, where no fact or assumption need hold. It follows only the calls that
  /// may change the application's fields.
  explicit Activations(const ProgramSummary& summary) : summary_(summary), isOfSetUp_(true) {}

  /// While it lives, an activation is taken to be on the stack.
  class Running {
   public:
    Running(Activations& all, const AbstractActivation& activation) : all_(all) {
      all.stack_.push_back(&activation);
    }
    Running(const Running&) = delete;
    Running& operator=(const Running&) = delete;
    ~Running() { all_.stack_.pop_back(); }

   private:
    Activations& all_;
  };

  /// While it lives, activations are paid from a budget of their own, and leave room for those that stay.
  class Rehearsal {
   public:
    explicit Rehearsal(Activations& all) : all_(all) { ++all.rehearsals_; }
    Rehearsal(const Rehearsal&) = delete;
    Rehearsal& operator=(const Rehearsal&) = delete;
    ~Rehearsal() { --all_.rehearsals_; }

   private:
    Activations& all_;
  };

  bool canRehearse() const { return !isOfSetUp_ && stepsForRehearsals_ > 0; }
  /// Returns whether any are left.
  bool spendOnRehearsal(std::size_t steps);

  /// A recursion, and a method that has too many activations, get the one for all calls.
  const AbstractActivation& get(const Method& method, CallState call);
  const AbstractActivation& forAllCalls(const Method& method);
  /// With no limit on their number.
  const AbstractActivation& evaluate(const Method& method, CallState call);
  /// As `get`, while the caller is being evaluated. Null if the call cannot be followed now.
  const AbstractActivation* nest(const Dispatch::Target& target, const std::vector<ValueInfo>& operands,
                                 const KnownFields& passed);
  /// What of a call matters to its target.
  CallState stateFor(const Dispatch::Target& target, std::vector<ValueInfo> operands,
                     KnownFields passed) const;

  const ProgramSummary& summary() const { return summary_; }
  Dispatch dispatch(const Step& invoke, const Evaluation& state) const;
  /// What World::perform and World::sharpen give in any context.
  ValueInfo generalResultOf(const Step& step, const Evaluation& state) const;
  ValueInfo sharpened(const Step& step, const Evaluation& state, const ValueInfo& plain) const;

 private:
  AnalysedMethod& analysed(const Method& method);
  bool mayRecurse(const Method& method, const CallState& call) const;
  std::size_t mostActivationsOf(const AnalysedMethod& code) const;

  const ProgramSummary& summary_;
  const bool isOfSetUp_ = false;
  std::unordered_set<const Method*> withCaughtFaults_;
  std::unordered_map<const Method*, AnalysedMethod> methods_;
  std::deque<AbstractActivation> activations_;
  std::vector<const AbstractActivation*> stack_;
  unsigned depth_ = 0;
  unsigned rehearsals_ = 0;
  std::size_t stepsForRehearsals_ = 300'000;
};

}  // namespace jopt
