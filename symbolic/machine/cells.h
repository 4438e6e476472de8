#pragma once

#include <functional>

#include "symbolic/machine/world.h"

namespace jopt::symbolic {

/// A field or an element. A static field has the object 0, and any field the index 0.
struct Address {
  const Place* place;
  Term object;
  Term index;
  bool operator==(const Address&) const = default;
};

struct Cell {
  Address address;
  Term value;
  bool operator==(const Cell&) const = default;
};

inline bool holdsReferences(const Place& place) {
  const char letter = place.field.descriptor.view().front();
  return letter == 'L' || letter == '[';
}

/// The last store to each address of one place, in their order. Addresses that are different terms may still
/// be the same, so a load chooses among the stores.
class Cells {
 public:
  void store(const Cell& cell);
  /// `unwritten` gives what the address holds if no store has hit it.
  Term load(World& world, const Address& address, const std::function<Term()>& unwritten) const;

  const std::vector<Cell>& inOrder() const { return cells_; }
  /// `keep` may change the value.
  void filter(const std::function<bool(Cell&)>& keep);

 private:
  using Key = std::pair<Term, Term>;

  std::vector<Cell> cells_;
  std::map<Key, std::size_t>
      positions_;  ///< Only while all addresses are constants, whose order does not matter.
  bool areConstant_ = true;
};

}  // namespace jopt::symbolic
