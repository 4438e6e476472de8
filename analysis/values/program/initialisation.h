#pragma once

#include <unordered_map>
#include <unordered_set>

#include "classfile/model/class.h"

namespace jopt {

class ProgramSummary;

/// Which fields a class initialiser or the constructors set before they can be read. The answer is for a
/// whole method, so it stays true when code moves within it or is inlined into it.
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
  /// Where classes are initialised at boot, the methods that may run until then.
  std::unordered_set<const Method*> early_;
};

}  // namespace jopt
