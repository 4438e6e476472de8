#pragma once

namespace jopt {

/// What one operation may do. One with none of these is a function of its operands and is free to move.
struct Effect {
  bool reads = false;   ///< Memory that can change.
  bool writes = false;  ///< Memory, or the heap by allocating.
  bool throws = false;  ///< An exception or a fault, or it may not return.
  /// Volatile, hardware or shared state, a monitor, or unknown code. It implies the three above.
  bool barrier = false;
  /// A barrier that may read the cycle counter, so that not even pure work may cross it.
  bool readsClock = false;
  /// It allocates, or starts the garbage collector in another way.
  bool allocates = false;

  static constexpr Effect ofBarrier(bool readsClock = false) { return {true, true, true, true, readsClock}; }
  static constexpr Effect ofUnseenCode(bool readsClock = false) {
    return {true, true, true, true, readsClock, true};
  }

  bool isPure() const { return !reads && !writes && !throws && !barrier; }
  /// Whether it must run even if its result is not used.
  bool isObservable() const { return writes || throws || barrier; }

  Effect& operator|=(const Effect& other) {
    reads |= other.reads;
    writes |= other.writes;
    throws |= other.throws;
    barrier |= other.barrier;
    readsClock |= other.readsClock;
    allocates |= other.allocates;
    return *this;
  }
  bool operator==(const Effect&) const = default;
};

}  // namespace jopt
