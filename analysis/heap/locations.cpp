#include "analysis/heap/locations.h"

#include <algorithm>
#include <iterator>

namespace jopt {

void Locations::add(const Field* field) {
  const auto place = std::ranges::lower_bound(fields_, field);
  if (place == fields_.end() || *place != field) fields_.insert(place, field);
}

void Locations::add(Opcode load, const ArraySet& arrays) {
  const auto known = std::ranges::find(elements_, load, &Elements::load);
  if (known == elements_.end()) {
    elements_.push_back({load, arrays});
  } else {
    known->arrays.add(arrays);
  }
}

void Locations::add(const Locations& other) {
  if (!std::ranges::includes(fields_, other.fields_)) {
    std::vector<const Field*> both;
    std::ranges::set_union(fields_, other.fields_, std::back_inserter(both));
    fields_ = std::move(both);
  }
  for (const Elements& elements : other.elements_) add(elements.load, elements.arrays);
}

bool Locations::contains(const Field* field) const {
  return std::ranges::binary_search(fields_, field);
}

bool Locations::overlaps(Opcode load, const ArraySet& arrays, const AllocationSites& sites) const {
  const auto known = std::ranges::find(elements_, load, &Elements::load);
  return known != elements_.end() && sites.mayAlias(known->arrays, arrays);
}

bool Locations::overlaps(const Locations& other, const AllocationSites& sites) const {
  return std::ranges::any_of(fields_, [&](const Field* field) { return other.contains(field); }) ||
         std::ranges::any_of(elements_, [&](const Elements& elements) {
           return other.overlaps(elements.load, elements.arrays, sites);
         });
}

}  // namespace jopt
