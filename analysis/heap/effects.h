#pragma once

#include <memory>

#include "analysis/calls/call_graph.h"
#include "analysis/heap/allocation_sites.h"
#include "analysis/heap/effect.h"
#include "ir/ssa/function.h"

namespace jopt {

class ClassInitialisation;
class Summaries;

/// The one place that says what operations read, write and throw. It is built once for a program, and stays
/// true while methods are rewritten to do the same. Const members may be called from several threads.
class Effects {
 public:
  /// `calls` must outlive it and stay where it is.
  explicit Effects(const CallGraph& calls);
  Effects(Effects&&) noexcept;
  Effects& operator=(Effects&&) noexcept;
  ~Effects();

  /// A constant divisor, and an object that is new, a string or the receiver, rule out their faults. Callers
  /// that know more clear `throws` themselves.
  Effect of(const ssa::Function& function, ssa::Value operation) const;
  /// Of running the method, with all that it calls.
  Effect of(const Method& method) const;

  /// Whether `writer` may change what `reader` reads. Arrays are told apart by their type, by their indices,
  /// and by where they were allocated; fields by their declaration, and a new object from other objects.
  bool mayClobber(const ssa::Function& function, ssa::Value writer, ssa::Value reader) const;

  /// Whether the garbage collector may run meanwhile: at a barrier a method may wait while another thread
  /// allocates.
  bool mayCollect(const Effect& effect) const;

  /// Declared volatile, a device's register, named by --volatile, or written by one root and touched by
  /// another.
  bool isVolatile(const Field& field) const;
  /// Whether a volatile field may hold a value that no instruction stored. One that is merely shared cannot.
  bool changesUnseen(const Field& field) const;
  /// Whether the array may be a device, be held by a field that --volatile names, or be written by one root
  /// and touched by another.
  bool isVolatileArray(const ssa::Function& function, ssa::Value array) const;
  bool isVolatileArray(const ArraySet& arrays) const;

  /// The field that an access names, found faster than by the program. Null if it is missing.
  const Field* resolveField(const MemberRef& field) const;
  const AllocationSites& sites() const;
  const Summaries& summaries() const { return *summaries_; }
  const ClassInitialisation& initialisation() const;

  /// For a method that was added since, and that does some of the work of `source`. Any other is unknown
  /// code.
  void noteHelper(const Method& helper, const Method& source);

 private:
  std::unique_ptr<Summaries> summaries_;
};

}  // namespace jopt
