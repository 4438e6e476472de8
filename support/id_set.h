#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace jopt {

/// An immutable set of numbers. Like a Symbol it is one word, and equal sets are the same word.
class IdSet {
 public:
  using Id = std::uint32_t;

  IdSet() = default;
  static IdSet of(Id id) { return IdSet(std::vector{id}); }

  /// Ascending.
  std::span<const Id> ids() const { return ids_ == nullptr ? std::span<const Id>() : *ids_; }
  bool empty() const { return ids_ == nullptr; }
  bool includes(IdSet other) const { return *this == other || std::ranges::includes(ids(), other.ids()); }
  bool overlaps(IdSet other) const;

  IdSet operator|(IdSet other) const;
  IdSet operator&(IdSet other) const {
    return where([&](Id id) { return std::ranges::binary_search(other.ids(), id); });
  }
  template <class Predicate>
  IdSet where(Predicate keeps) const {
    std::vector<Id> kept;
    std::ranges::copy_if(ids(), std::back_inserter(kept), keeps);
    return kept.size() == ids().size() ? *this : IdSet(std::move(kept));
  }

  /// The order differs from run to run, so it serves only to look sets up.
  auto operator<=>(const IdSet&) const = default;

 private:
  explicit IdSet(std::vector<Id> ascending);

  const std::vector<Id>* ids_ = nullptr;
};

}  // namespace jopt
