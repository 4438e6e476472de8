#pragma once

#include <memory>
#include <span>

#include "analysis/calls/call_graph.h"
#include "analysis/heap/array_set.h"
#include "ir/ssa/function.h"

namespace jopt {

/// An instruction that makes arrays. A multianewarray has a site for each of its dimensions.
struct AllocationSite {
  const Method* method;
  InstructionIndex instruction;  ///< In the code that the method had when it was analysed.
  unsigned dimension;            ///< The position of the operand that gives the length.
  Symbol arrayClass;
};

/// The loads or the stores of one method that have the same kind of element.
struct ArrayAccess {
  Opcode load;  ///< From iaload to saload, also for stores.
  bool writes;
  ArraySet arrays;
};

/// Where the arrays that a reference may be were allocated. They are followed through fields, elements,
/// parameters and results, regardless of the order of instructions and of calling contexts; a field stands
/// for that of all objects. Const members may be called from several threads.
class AllocationSites {
 public:
  explicit AllocationSites(const CallGraph& calls);
  AllocationSites(AllocationSites&&) noexcept;
  ~AllocationSites();

  std::size_t size() const;
  const AllocationSite& operator[](SiteId site) const;
  /// Whether its arrays may turn up as foreign ones, and have their elements changed unseen.
  bool hasEscaped(SiteId site) const;

  /// It goes by the fields, parameters and origins that the value comes from, so the function may have been
  /// rewritten or had others inlined into it.
  ArraySet of(const ssa::Function& function, ssa::Value value) const;
  const ArraySet& ofField(const Field& field) const;
  /// The receiver is parameter 0.
  const ArraySet& ofParameter(const Method& method, unsigned position) const;
  ArraySet ofElements(const ArraySet& arrays) const;

  bool mayAlias(const ArraySet& first, const ArraySet& second) const;
  bool mayBeDevice(const ArraySet& arrays) const;

  /// Those of the method's own code. An array that it hands to an intrinsic counts as written.
  std::span<const ArrayAccess> accessesOf(const Method& method) const;
  /// Whether application code in the method stores to an address that is not plainly a device's, so that it
  /// may change any field or element.
  bool storesAnywhere(const Method& method) const;
  /// Whether any reachable method does.
  bool hasStoresAnywhere() const;
  /// Whether application code takes the address of an array. A device that is given it may change the
  /// elements.
  bool lendsArrays() const;
  /// The same for other objects and their fields, if it also reads memory by address, as it must to find
  /// those.
  bool lendsObjects() const;

 private:
  struct Tables;
  class Collector;
  class Query;
  std::unique_ptr<Tables> tables_;
};

/// The load that reads what this array load or store moves.
constexpr Opcode arrayLoadFor(Opcode access) {
  return isArrayLoad(access) ? access : opcodeAfter(Opcode::iaload, distanceBetween(Opcode::iastore, access));
}

}  // namespace jopt
