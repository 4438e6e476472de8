#pragma once

#include <optional>
#include <vector>

#include "classfile/model/program.h"

namespace jopt {

/// A method that the processor runs as one instruction.
enum class Intrinsic {
  Pure,         ///< A function of its arguments, such as a conditional move.
  Reinterpret,  ///< Gives the bits of its arguments another type. An integer may become a reference, and the
                ///< reverse.
  Read,         ///< Reads any memory or device, the cycle counter included.
  Write,        ///< Writes any memory or device.
  Frame,        ///< Reads or writes the stack or its registers, so it depends on the shape of the frame.
  Invoke,       ///< Calls a method by its address.
};

/// A method that runs without a call in the bytecode.
struct Root {
  const Method* method;
  bool concurrent =
      false;  ///< A thread or an interrupt handler. Of an overridable method, each override is one too.
};

/// What the analyses must be told about a processor and its runtime.
class Semantics {
 public:
  virtual ~Semantics() = default;

  /// Whether every class initialiser has run before main starts, so that no instruction triggers one.
  virtual bool initialisesEagerly() const = 0;
  /// Whether programs can use reflection, and so find, see and change members that no instruction names.
  virtual bool hasReflection() const = 0;
  /// Whether the libraries are those of a JDK at run time. Their code cannot be seen and may call back,
  /// classes can be loaded later, and objects are finalised and deserialised.
  virtual bool runsOnJdk() const = 0;
  /// Whether a failed null, bounds or divisor check is the JVM's exception, and not a fault of the hardware.
  virtual bool faultsAreExceptions() const = 0;
  /// Whether the instruction faults on a null object.
  virtual bool detectsNull(const Program& program, Symbol inClass, const Instruction& instruction) const = 0;
  /// Whether firmware shares plain fields between threads, without `volatile`.
  virtual bool sharesPlainFields() const = 0;
  /// Whether programs rely on how long their code takes, as delays and counted time-outs do.
  virtual bool timeIsObservable() const = 0;

  /// The method of the runtime that implements this instruction, if it is a software bytecode and the runtime
  /// is there.
  virtual const Method* softwareHandler(const Program& program, const Instruction& instruction) const = 0;
  virtual std::optional<Intrinsic> intrinsic(const MemberRef& method) const = 0;
  /// The runtime's own roots. Main, entries and class initialisers are not among them.
  virtual std::vector<Root> roots(const Program& program) const = 0;

  /// Whether the runtime needs the member at its position in its class, even if no code names it.
  virtual bool isPinned(const Program& program, const Member& member) const = 0;
  /// Whether the method depends on its frame, its class or its depth, so that it is neither changed nor
  /// inlined.
  virtual bool keepsItsCode(const Program& program, const Method& method) const = 0;
  /// Whether the target names the class as its runtime's, whose raw memory accesses keep to the rules of
  /// Java's heap.
  virtual bool isRuntimeClass(Symbol className) const = 0;
  /// Whether the class lies in a package of the runtime or its library. That proves nothing of its code:
  /// drivers live there too.
  virtual bool isInRuntimePackage(Symbol className) const = 0;
  virtual bool isHardwareField(const Program& program, const Field& field) const = 0;
  virtual bool makesHardwareArray(const MemberRef& method) const = 0;
};

}  // namespace jopt
