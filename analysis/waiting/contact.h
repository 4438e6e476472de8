#pragma once

#include <unordered_map>

#include "analysis/heap/effects.h"
#include "analysis/values/program/field_uses.h"

namespace jopt {

/// How code deals with what goes on beside it. To Effects all of that is one kind of barrier.
struct Contact {
  bool readsDevice = false;    ///< Or a clock.
  bool readsShared = false;    ///< What another thread or an interrupt handler may write.
  bool readsVolatile = false;  ///< A shared field that is declared so, or named by --volatile.
  bool signals = false;        ///< Writes a device or a volatile field, which may start something.
  bool writes = false;         ///< Any memory or device.
  bool throws = false;         ///< By a `throw` of its own.
  bool loops = false;
  bool readsHeap = false;  ///< A field of an object, or an element.
  bool runsEntry = false;  ///< The user has named it as work that is to get faster.

  bool senses() const { return readsDevice || readsShared; }
  Contact& operator|=(const Contact& other);
};

/// The contact of operations, with all that they call. A software bytecode has its meaning in Java.
class Contacts {
 public:
  Contacts(const CallGraph& calls, const Effects& effects);

  /// The function must be as it was built.
  Contact of(const ssa::Function& function, ssa::Value value) const;
  /// Whether `writer` itself may change what `reader` reads, whatever other threads do.
  bool mayChange(const ssa::Function& function, ssa::Value writer, ssa::Value reader) const;
  /// Whether the operation may read or write the field, itself or in what it calls.
  bool mayTouch(const ssa::Function& function, ssa::Value value, const Field* field) const;
  bool mayWrite(const ssa::Function& function, ssa::Value value, const Field* field) const;
  /// Whether it is a call that can only end by an exception.
  bool neverReturns(const ssa::Function& function, ssa::Value value) const;
  /// Null unless the node loads or stores a field that is known.
  const Field* fieldOf(const ssa::Node& node) const;

 private:
  Contact ofInstruction(const Method& method, InstructionIndex index) const;
  Contact ofInvoke(const Method& method, InstructionIndex index) const;
  Contact ofElementAccess(bool writes, const ArraySet& arrays) const;

  const CallGraph& calls_;
  const Effects& effects_;
  FieldUses fieldUses_;
  std::unordered_map<const Method*, Contact> methods_;
};

}  // namespace jopt
