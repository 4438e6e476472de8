#include "analysis/memory/footprint.h"

#include <algorithm>
#include <iterator>

namespace jopt {

void Footprint::add(const Field* field) {
  const auto place = std::ranges::lower_bound(fields_, field);
  if (place == fields_.end() || *place != field) fields_.insert(place, field);
}

void Footprint::add(Opcode load, const ArraySet& arrays) {
  const auto known = std::ranges::find(elements_, load, &Elements::load);
  if (known == elements_.end()) {
    elements_.push_back({load, arrays});
  } else {
    known->arrays.add(arrays);
  }
}

void Footprint::add(const Footprint& other) {
  if (!std::ranges::includes(fields_, other.fields_)) {
    std::vector<const Field*> both;
    std::ranges::set_union(fields_, other.fields_, std::back_inserter(both));
    fields_ = std::move(both);
  }
  for (const Elements& elements : other.elements_) add(elements.load, elements.arrays);
}

bool Footprint::contains(const Field* field) const {
  return std::ranges::binary_search(fields_, field);
}

bool Footprint::overlaps(Opcode load, const ArraySet& arrays, const AllocationSites& sites) const {
  const auto known = std::ranges::find(elements_, load, &Elements::load);
  return known != elements_.end() && sites.mayAlias(known->arrays, arrays);
}

bool Footprint::overlaps(const Footprint& other, const AllocationSites& sites) const {
  return std::ranges::any_of(fields_, [&](const Field* field) { return other.contains(field); }) ||
         std::ranges::any_of(elements_, [&](const Elements& elements) {
           return other.overlaps(elements.load, elements.arrays, sites);
         });
}

}  // namespace jopt
