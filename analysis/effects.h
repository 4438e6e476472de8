#pragma once

#include "analysis/call_graph.h"
#include "analysis/ssa/function.h"

namespace jopt {

/// What one operation may do. One with none of these is a function of its operands and is free to move.
struct Effect {
  bool reads = false;   ///< Memory that can change.
  bool writes = false;  ///< Memory, or the heap by allocating.
  bool throws = false;  ///< An exception or a fault, or it may not return.
  bool barrier =
      false;  ///< Volatile, hardware or shared state, a monitor, or unknown code. It implies the others.

  bool isPure() const { return !reads && !writes && !throws && !barrier; }
  /// Whether it must run even if its result is not used.
  bool isObservable() const { return writes || throws || barrier; }
};

/// The one place that says what operations read, write and throw. It is built once for a program, and stays
/// true while methods are rewritten to do the same. Const members may be called from several threads.
class Effects {
 public:
  explicit Effects(const CallGraph& calls);

  /// A constant divisor, and an object that is `new` or a string, rule out their faults. Callers that know
  /// more clear `throws` themselves.
  Effect of(const ssa::Function& function, ssa::Value operation) const;

  /// Whether `writer` may change what `reader` reads. Arrays are told apart by their type, by constant
  /// indices, and by where they were allocated; fields by their declaration.
  bool mayClobber(const ssa::Function& function, ssa::Value writer, ssa::Value reader) const;

  /// Whether two operations that do not use each other's values may change places.
  bool maySwap(const ssa::Function& function, ssa::Value first, ssa::Value second) const;

  /// Declared volatile, a device's register, named by --volatile, or written by one root and touched by
  /// another.
  bool isVolatile(const Field& field) const;
  /// Whether the array may be a device, or be written by one root and touched by another.
  bool isVolatileArray(const ssa::Function& function, ssa::Value array) const;

  /// Whether using `className` from code of `user` may run a class initialiser that has an effect.
  bool mayInitialise(Symbol user, Symbol className) const;
};

}  // namespace jopt
