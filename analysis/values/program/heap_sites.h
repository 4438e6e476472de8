#pragma once

#include <map>

#include "analysis/values/engine/plan.h"

namespace jopt {

/// In the place of a site: any object, or none.
constexpr HeapSite noSite = (1U << 28) - 1;

/// What an instruction makes, or one dimension of that.
struct Allocation {
  std::uint32_t id;
  Symbol className;              ///< Of an object.
  Opcode load = Opcode::nop;     ///< What reads the elements of an array.
  bool startsWithZeros = false;  ///< False where each element is set before the array is used.
  bool isContext = false;        ///< Methods are evaluated apart for each site of it that they are given.

  bool isArray() const { return load != Opcode::nop; }
};

/// From the outermost dimension.
using Allocations = boost::container::small_vector<Allocation, 1>;

/// Names objects by their allocation, by that of the object whose method made them, and by that of its maker.
/// So two lists have their own arrays and nodes. This is object sensitivity, after Milanova et al. (2005).
class HeapSites {
 public:
  explicit HeapSites(const CallGraph& calls);

  /// By node. Where the JDK may make and copy objects unseen, only arrays have sites.
  std::map<ssa::Value, Allocations> number(const Plan& plan);

  /// `maker` may be noSite.
  HeapSite add(const Allocation& allocation, HeapSite maker);
  std::optional<HeapSite> find(const Allocation& allocation, HeapSite maker) const;
  /// With any maker.
  IdSet allOf(const Allocation& allocation) const;
  const Allocation& operator[](HeapSite site) const { return sites_[site].allocation; }

  /// A new object or array.
  ValueInfo valueAt(IdSet sites) const;
  /// The part of the reference that is made at one of `only`, with its class if those agree on one.
  ValueInfo part(const ValueInfo& reference, IdSet only) const;
  /// What a checkcast or an instanceof gives, within `plain`.
  ValueInfo afterTypeTest(const ssa::Node& test, const ValueInfo& reference, const ValueInfo& plain) const;

 private:
  using Key = std::array<std::uint32_t, 3>;

  struct Site {
    Allocation allocation;
    Key key;
  };

  Key keyOf(const Allocation& allocation, HeapSite maker) const;
  Allocation objectOf(Symbol className);

  const Program& program_;
  const bool hasObjects_;
  std::uint32_t allocations_ = 0;
  std::vector<Site> sites_;
  std::map<Key, HeapSite> numbers_;
};

bool allocatesArray(Opcode opcode);

}  // namespace jopt
