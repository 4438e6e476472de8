#include "analysis/heap/array_set.h"

#include <algorithm>
#include <iterator>

namespace jopt {

bool ArraySet::add(const ArraySet& other) {
  const bool gainsFlag = (other.foreign && !foreign) || (other.device && !device) || (other.any && !any);
  foreign |= other.foreign;
  device |= other.device;
  any |= other.any;
  if (std::ranges::includes(sites, other.sites)) return gainsFlag;
  decltype(sites) both;
  std::ranges::set_union(sites, other.sites, std::back_inserter(both));
  sites = std::move(both);
  return true;
}

}  // namespace jopt
