#pragma once

#include "analysis/values/program/summary.h"

namespace jopt {

/// Reads a summary with its objects told apart by their sites.
class SiteView {
 public:
  /// The solver gives a `log`, which gets the cells that an answer depends on.
  explicit SiteView(const ProgramSummary& summary, std::vector<Cell>* log = nullptr)
      : summary_(summary), log_(log) {}

  /// What World::perform gives, but for allocations.
  ValueInfo resultOf(const Step& step, const Evaluation& state) const;
  /// What World::sharpen gives, but for allocations.
  ValueInfo afterTypeTest(const Step& step, const Evaluation& state, const ValueInfo& plain) const;
  /// What an allocation gives, in a solved summary. `plain` if it has no site.
  ValueInfo madeBy(const Step& step, const Evaluation& state, const ValueInfo& plain) const;

  /// `object` means nothing for a static field.
  ValueInfo ofField(const Field& field, const Method& reader, const ValueInfo& object) const;
  ValueInfo ofElement(Opcode load, const ValueInfo& array) const;
  /// What a store may put there while `running` is under way.
  ValueInfo storedIn(const Field& field, const ValueInfo& object, const Method& running) const;
  /// What a static field holds when `main` starts.
  ValueInfo afterBoot(const Field& field) const;

  bool hasEscaped(HeapSite site) const;
  /// Whether only locals ever hold the object. Then no other thread has it, nor a callee that is not passed
  /// it.
  bool isConfined(const ValueInfo& object) const;

 private:
  ValueInfo read(Cell cell) const;
  /// Empty unless all its stores are seen.
  std::optional<std::uint32_t> trackedIndexOf(const Field& field) const;
  ValueInfo storedAt(std::uint32_t field, const ValueInfo& object) const;
  ValueInfo resultOf(const Method& callee, const ValueInfo& subject) const;
  /// Those in which the method may have been evaluated for a call with this subject.
  std::vector<HeapSite> contextsOf(std::uint32_t method, const ValueInfo& subject) const;

  const ProgramSummary& summary_;
  std::vector<Cell>* log_;
};

/// That of a field access, or any value for a static field.
ValueInfo objectOf(const Step& access, const Evaluation& state);

}  // namespace jopt
