#include "optimizer/checking/regions.h"

#include <algorithm>

namespace jopt {

Regions::Region Regions::of(const ArraySet& arrays) {
  if (arrays.any && !sets_.empty()) return symbolic::anyRegion;
  const auto [number, isNew] =
      numbers_.try_emplace({arrays.sites, arrays.foreign, arrays.device, arrays.any}, sets_.size());
  if (isNew) sets_.push_back(arrays);
  return number->second;
}

Regions::Region Regions::partOf(Region region, std::uint64_t choice) {
  const ArraySet& arrays = sets_[region];
  if (arrays.any || arrays.isEmpty()) return region;
  choice %= arrays.sites.size() + (arrays.foreign ? 1 : 0) + (arrays.device ? 1 : 0);
  if (choice < arrays.sites.size()) return of({.sites = {arrays.sites[choice]}});
  return of(arrays.foreign && choice == arrays.sites.size() ? ArraySet{.foreign = true}
                                                            : ArraySet{.device = true});
}

bool Regions::includes(Region whole, Region part) const {
  const ArraySet& outer = sets_[whole];
  const ArraySet& inner = sets_[part];
  if (outer.any) return true;
  const auto isInside = [&](SiteId site) {
    return std::ranges::binary_search(outer.sites, site) || (outer.foreign && sites_.hasEscaped(site));
  };
  return !inner.any && (!inner.foreign || outer.foreign) && (!inner.device || outer.device) &&
         std::ranges::all_of(inner.sites, isInside);
}

}  // namespace jopt
