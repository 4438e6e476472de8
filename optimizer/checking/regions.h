#pragma once

#include <deque>
#include <map>

#include "analysis/heap/allocation_sites.h"
#include "symbolic/machine/facts.h"

namespace jopt {

/// Numbers sets of arrays, which is all that the symbolic machine sees of them.
class Regions {
 public:
  using Region = symbolic::Region;

  explicit Regions(const AllocationSites& sites) : sites_(sites) { of(ArraySet::unknown()); }

  Region of(const ArraySet& arrays);
  const ArraySet& operator[](Region region) const { return sets_[region]; }

  // See symbolic::Facts.
  Region partOf(Region region, std::uint64_t choice);
  bool includes(Region whole, Region part) const;

 private:
  const AllocationSites& sites_;
  std::deque<ArraySet> sets_;
  std::map<std::tuple<boost::container::small_vector<SiteId, 4>, bool, bool, bool>, Region> numbers_;
};

}  // namespace jopt
