#pragma once

#include <deque>
#include <unordered_map>

#include "analysis/heap/effect.h"
#include "analysis/heap/locations.h"
#include "analysis/heap/sharing.h"
#include "analysis/initialisation/class_initialisation.h"
#include "classfile/model/names.h"

namespace jopt {

/// What a call of a method may do, with all that it calls. The locations of a barrier are left empty.
struct MethodSummary {
  Effect effect;
  Locations read;
  Locations written;
};

/// The effects of bytecodes whatever their operands, and of whole methods. A software bytecode has its
/// meaning in Java, and not the effects of its handler.
class Summaries {
 public:
  struct NamedField {
    const Field* field;  ///< Null if it is missing.
    Effect access;       ///< A barrier or nothing.
  };

  explicit Summaries(const CallGraph& calls);

  const CallGraph& calls() const { return calls_; }
  const AllocationSites& sites() const { return sites_; }
  const ClassInitialisation& initialisation() const { return initialisation_; }

  /// See Effects::noteHelper.
  void noteHelper(const Method& helper, const Method& source) { methods_[&helper] = &of(source); }

  /// That of a barrier if the method is unknown.
  const MethodSummary& of(const Method& method) const;
  /// Without the faults of a null object and of a zero divisor, and without what depends on the array.
  Effect ofInstruction(Symbol user, Opcode opcode, const Symbolic& symbolic) const;
  Effect ofElementAccess(Opcode access, const ArraySet& arrays) const;

  NamedField resolve(const MemberRef& field) const;
  Effect ofAccessTo(const Field& field) const;
  /// See Effects::changesUnseen.
  bool changesUnseen(const Field& field) const;
  bool hasOtherThreads() const { return sharing_.hasOtherThreads(); }
  bool hasThreadsAtBoot() const { return sharing_.hasThreadsAtBoot(); }
  /// If not, ofElementAccess gives nothing for any array.
  bool hasVolatileArrays() const;

 private:
  /// As ofInstruction, but also without the summaries of the methods that are called.
  Effect ownEffect(Symbol user, Opcode opcode, const Symbolic& symbolic) const;
  Effect ofFieldAccess(Symbol user, Opcode access, const MemberRef& named) const;
  Effect ofInvoke(Symbol user, Opcode invoke, const MemberRef& named, const CallTargets& targets) const;
  Effect ofUsing(Symbol className) const;
  void findBuffers();
  void summariseComponent(const std::vector<const Method*>& component);
  void addCode(const Method& method, MethodSummary& summary);

  const CallGraph& calls_;
  AllocationSites sites_;
  Sharing sharing_;
  ClassInitialisation initialisation_;
  NamePatterns volatilePatterns_;
  ArraySet buffers_;  ///< What the fields that --volatile names can hold. If any, it is foreign too.
  MethodSummary unknown_;
  MethodSummary nothing_;
  std::unordered_map<MemberRef, NamedField, AddressHash> fields_;
  std::deque<MethodSummary> summaries_;  ///< Methods that call each other share one.
  std::unordered_map<const Method*, const MethodSummary*> methods_;
};

constexpr bool isFieldStore(Opcode opcode) {
  return opcode == Opcode::putfield || opcode == Opcode::putstatic;
}

}  // namespace jopt
