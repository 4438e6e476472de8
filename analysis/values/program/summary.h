#pragma once

#include <array>
#include <unordered_map>

#include "analysis/heap/effects.h"
#include "analysis/values/engine/evaluation.h"
#include "analysis/values/program/array_sites.h"
#include "analysis/values/program/initialisation.h"

namespace jopt {

/// A method's code, ready to be evaluated.
struct PlannedCode {
  PlannedCode(std::shared_ptr<const ssa::BuiltFunction> code, const CallGraph& calls)
      : built(std::move(code)), plan(built->function, built->flow, &calls) {}

  std::shared_ptr<const ssa::BuiltFunction> built;
  Plan plan;
};

/// What is known of the arguments from the method's declaration alone.
std::vector<ValueInfo> unknownArguments(const Method& method);

/// The methods that an invoke can run, given its receiver.
struct Dispatch {
  Dispatch(const Step& invoke, const Evaluation& state);

  boost::container::small_vector<const Method*, 4> methods;
  bool isComplete = false;
};

/// The tables behind ProgramValues. None stands for what never happens.
class ProgramSummary {
 public:
  struct MethodEntry {
    MemberRef name;
    std::shared_ptr<const Code> code;
    std::unique_ptr<PlannedCode> planned;  ///< Null if it has no SSA form, and after `dropCode`.
    bool isFollowed = false;               ///< It has an SSA form.
    std::map<ssa::Value, ArrayAllocations> allocations;
    std::vector<ValueInfo> parameters;
    ValueInfo result = ValueInfo::none();
    bool isCalled = false;
  };

  struct FieldEntry {
    ValueInfo initial;
    ValueInfo stored = ValueInfo::none();
    bool isTracked = false;  ///< All stores are seen.
  };

  /// By the opcode that loads them, from iaload, and by the bit of their site.
  using ElementTable = std::array<std::array<ValueInfo, 64>, 8>;

  ProgramSummary(const CallGraph& calls, const Effects& effects);

  const CallGraph& calls() const { return calls_; }
  const Effects& effects() const { return effects_; }

  /// See ProgramValues::dropCode.
  void dropCode();

  /// Null for a method that was not reachable, or not there.
  const MethodEntry* find(const Method& method) const;
  ValueInfo ofField(const Field& field, const Method& reader) const;
  ValueInfo ofResult(const Method& method) const;
  ValueInfo ofElement(const ssa::Node& load, const ValueInfo& array) const;
  /// What World::perform gives, for any call of the method.
  ValueInfo resultOf(const Step& step, const Evaluation& state) const;

 private:
  friend class ProgramSolver;

  const CallGraph& calls_;
  const Effects& effects_;
  std::vector<MethodEntry> methods_;  ///< In the order of the call graph.
  std::unordered_map<const Method*, std::uint32_t> methodIndex_;
  std::vector<FieldEntry> fields_;
  std::unordered_map<const Field*, std::uint32_t> fieldIndex_;
  ElementTable elements_;
  ArraySites escaped_ = foreignArrays;  ///< Those whose elements are not tracked.
  FieldInitialisation initialisation_;
};

}  // namespace jopt
