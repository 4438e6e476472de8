#pragma once

#include <unordered_map>
#include <unordered_set>

#include "analysis/values/program/set_up_stores.h"

namespace jopt {

class ClassInitialisation;
class ProgramSummary;

/// Which fields a class initialiser, the constructors or the set-up set before they can be read. The answer
/// is for a whole method, so it stays true when code moves within it or is inlined into it.
class FieldInitialisation {
 public:
  FieldInitialisation() = default;
  explicit FieldInitialisation(const ProgramSummary& summary);

  /// Whether `reader` can never see the field's default.
  bool precedesReads(const Field& field, const Method& reader) const;

 private:
  void analyseStatics(const ProgramSummary& summary, const Method& initialiser);
  void analyseInstances(const ProgramSummary& summary, const Class& owner);

  /// The fields that are set in time, each with the methods that may run before that.
  std::unordered_map<const Field*, std::vector<const Method*>> initialised_;
  const ClassInitialisation* classes_ = nullptr;
  SetUpStores setUp_;
};

}  // namespace jopt
