#pragma once

#include "analysis/values/engine/plan.h"

namespace jopt {

class Evaluation;

using PhiValues = boost::container::small_vector<ValueInfo, 8>;

/// What lies outside a function: the heap, and the methods that it calls.
class World {
 public:
  virtual ~World() = default;

  /// Runs an invoke, an allocation of an array, or an access to a field or an element. None if it cannot
  /// complete.
  virtual ValueInfo perform(const Step& step, const Evaluation& state) = 0;
  /// Adds what the sites of objects tell to the `plain` result of a `new`, a cast or a type test.
  virtual ValueInfo sharpen(const Step& /*step*/, const Evaluation& /*state*/, const ValueInfo& plain) {
    return plain;
  }
};

/// JOP checks only the low 23 bits of an index. Within this range it catches what a JVM catches.
constexpr Range checkedIndices{-(1 << 22), 1 << 22};

/// The slots of a plan, and the one transfer function that fills them.
class Evaluation {
 public:
  struct Rules {
    /// Whether a path ends where it must fault. Otherwise it goes on as if there were no check.
    bool faultsEndPaths = false;
    /// Whether no null, bounds or divisor check is taken to lead to a handler.
    bool assumesNoFaults = false;
    /// Whether a path goes on after taking the length of null, even if faults end paths.
    bool nullHasLength = false;
  };

  Evaluation(const Plan& plan, std::span<const ValueInfo> arguments, Rules rules);

  const Plan& plan() const { return *plan_; }
  const ValueInfo& operator[](Slot slot) const { return slots_[slot]; }
  ValueInfo& operator[](Slot slot) { return slots_[slot]; }

  bool isReached(ssa::BlockId block) const { return blocks_[block] != Progress::Unreached; }
  bool reachesExit(ssa::BlockId block) const { return blocks_[block] == Progress::Completed; }
  bool hasRun(StepIndex step) const { return hasRun_[step] != 0; }
  bool isFeasible(EdgeIndex edge) const { return feasible_[edge] != 0; }
  /// Whether the slot was computed when its block was last evaluated. Otherwise what it holds is stale.
  bool isCurrent(Slot slot) const;

  /// Returns whether any changed.
  bool setPhis(ssa::BlockId block, const PhiValues& values);
  /// Sets a slot as if it had just been computed.
  void define(Slot slot, const ValueInfo& value);
  const Rules& rules() const { return rules_; }
  void setRules(Rules rules) { rules_ = rules; }
  void setFeasible(EdgeIndex edge, bool feasible) { feasible_[edge] = static_cast<char>(feasible); }
  /// From now on, results are met with those of `invariant`, which may be this evaluation itself. With no
  /// world, they are all that is known of the heap and of calls.
  void stayWithin(const Evaluation* invariant) { invariant_ = invariant; }

  enum class Inputs : std::uint8_t { Entries, BackEdges, All };
  bool hasInput(ssa::BlockId block, Inputs inputs) const;
  /// What the feasible edges pass to the phi at this position.
  ValueInfo input(ssa::BlockId block, std::size_t phi, Inputs inputs) const;

  /// Evaluates a block that heads no loop, if an edge to it is feasible.
  void evaluate(ssa::BlockId block, World* world);
  /// Evaluates a block whose phis are set, and its edges.
  void evaluateBody(ssa::BlockId block, World* world);
  void skip(ssa::BlockId block);

  /// Whether the operation may throw or fault, given its operands.
  bool canFail(const Step& step) const;

 private:
  enum class Progress : std::uint8_t { Unreached, Entered, Completed };

  bool run(IndexSpan steps, World* world);
  ValueInfo resultOf(const Step& step, World* world) const;
  ValueInfo operate(const Step& step, World* world) const;
  ValueInfo checked(const ValueInfo& passing, const ValueInfo& unchecked) const;
  ValueInfo instanceOf(const Step& step) const;
  bool isWithinArray(Slot index, Slot array) const;

  const Plan* plan_;
  Rules rules_;
  const Evaluation* invariant_ = nullptr;
  std::vector<ValueInfo> slots_;
  std::vector<Progress> blocks_;
  std::vector<char> hasRun_;
  std::vector<char> feasible_;
};

/// What the function returns, given a solved evaluation. See strings.h for the constructors of strings.
ValueInfo resultOfFunction(const Evaluation& state);

/// What the operation gives, if nothing is known of the heap or of calls.
ValueInfo resultByType(const ssa::Node& node);

/// A JVM narrows what is stored or returned as a boolean, byte, char or short. JOP keeps the whole word.
ValueInfo storedAs(ValueInfo value, char letter, Type type);
ValueInfo storedAs(const ValueInfo& value, Symbol descriptor);

}  // namespace jopt
