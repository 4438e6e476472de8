#pragma once

#include <boost/container/small_vector.hpp>
#include <cstdint>

namespace jopt {

using SiteId = std::uint32_t;

/// The arrays that a reference may be. It is empty for null and for other objects.
struct ArraySet {
  boost::container::small_vector<SiteId, 4> sites;  ///< In ascending order.
  bool foreign = false;  ///< Also one that unseen code made, or one of any site that has escaped.
  bool device = false;   ///< Also a hardware array.
  bool any = false;      ///< Nothing is known. It implies `foreign`.

  static ArraySet unknown() { return {.foreign = true, .any = true}; }

  /// Whether `sites` is all there is to it.
  bool isExact() const { return !foreign && !device; }
  bool isEmpty() const { return isExact() && sites.empty(); }
  /// Returns whether the set grew.
  bool add(const ArraySet& other);
};

}  // namespace jopt
