#pragma once

#include <unordered_map>

#include "analysis/heap/effects.h"
#include "analysis/values/engine/evaluation.h"
#include "analysis/values/program/cells.h"
#include "analysis/values/program/field_uses.h"
#include "analysis/values/program/initialisation.h"
#include "support/lazy.h"

namespace jopt {

/// A method's code, ready to be evaluated.
struct PlannedCode {
  PlannedCode(std::shared_ptr<const ssa::BuiltFunction> code, const CallGraph& calls)
      : built(std::move(code)), plan(built->function, built->flow, &calls) {}

  std::shared_ptr<const ssa::BuiltFunction> built;
  Plan plan;
  std::map<ssa::Value, ssa::Value> loaded;  ///< See CountersAsPhis.
};

/// What is known of the arguments from the method's declaration alone.
std::vector<ValueInfo> unknownArguments(const Method& method);

/// The tables behind ProgramValues. None stands for what never happens. Its own answers hold for all objects
/// and callers, which is all that the optimizer and its check may know; SiteView tells them apart.
class ProgramSummary {
 public:
  struct MethodEntry {
    MemberRef name;
    std::shared_ptr<const Code> code;
    std::unique_ptr<PlannedCode> planned;  ///< Null if it has no SSA form, and after `dropCode`.
    bool isFollowed = false;               ///< It has an SSA form.
    std::map<ssa::Value, Allocations> allocations;
    /// The parameter for whose sites it is evaluated apart: the receiver, or else the first object.
    std::optional<unsigned> subject;
    std::vector<ValueInfo> parameters;
    ValueInfo result = ValueInfo::none();
    bool isCalled = false;
    /// At the calls that instructions make: the receiver, or any value for a static method.
    ValueInfo seenReceiver = ValueInfo::none();
  };

  ProgramSummary(const CallGraph& calls, const Effects& effects);

  const CallGraph& calls() const { return calls_; }
  const Effects& effects() const { return effects_; }
  const HeapSites& sites() const { return sites_; }
  const FieldUses& fieldUses() const { return *fieldUses_; }

  /// See ProgramValues::dropCode.
  void dropCode();

  /// Null for a method that was not reachable, or not there.
  const MethodEntry* find(const Method& method) const;
  /// Whether only instructions change the field, and none that runs on behalf of a software bytecode.
  bool isFollowed(const Field& field) const;

  /// Whether the field keeps its value over a barrier that runs these methods, or none: they do not store it,
  /// and nothing else can meanwhile.
  bool outlastsBarrier(const Field& field, std::span<const Method* const> callees) const;

  ValueInfo ofField(const Field& field, const Method& reader) const;
  ValueInfo ofResult(const Method& method) const;
  ValueInfo ofElement(Opcode load, const ValueInfo& array) const;
  /// What World::perform gives, for any call of the method.
  ValueInfo resultOf(const Step& step, const Evaluation& state) const;

 private:
  friend class ProgramSolver;
  friend class SiteView;

  struct FieldEntry {
    ValueInfo initial;
    bool isTracked = false;  ///< All stores are seen.
  };

  std::unique_ptr<PlannedCode> plan(const Method& method) const;

  const CallGraph& calls_;
  const Effects& effects_;
  Lazy<FieldUses> fieldUses_;
  std::vector<MethodEntry> methods_;  ///< In the order of the call graph.
  std::unordered_map<const Method*, std::uint32_t> methodIndex_;
  std::vector<FieldEntry> fields_;
  std::unordered_map<const Field*, std::uint32_t> fieldIndex_;
  HeapSites sites_;
  CellMap<ValueInfo> cells_;
  FieldInitialisation initialisation_;
};

}  // namespace jopt
