#pragma once

#include <vector>

#include "analysis/heap/allocation_sites.h"

namespace jopt {

/// The fields and elements that some code reads, or those that it writes.
class Locations {
 public:
  void add(const Field* field);
  /// `load` is from iaload to saload.
  void add(Opcode load, const ArraySet& arrays);
  void add(const Locations& other);

  bool contains(const Field* field) const;
  bool overlaps(Opcode load, const ArraySet& arrays, const AllocationSites& sites) const;
  bool overlaps(const Locations& other, const AllocationSites& sites) const;

 private:
  struct Elements {
    Opcode load;
    ArraySet arrays;
  };

  std::vector<const Field*> fields_;  ///< Sorted by address, for searching alone.
  std::vector<Elements> elements_;
};

}  // namespace jopt
