#pragma once

#include <boost/dynamic_bitset.hpp>

#include "optimizer/lower/stack_code.h"

namespace jopt {

/// Which registers of some stack code cannot share a slot. Those in use are numbered densely, the arguments
/// first.
struct Interference {
  using Set = boost::dynamic_bitset<>;

  explicit Interference(const StackCode& code);

  std::vector<Register> registers;
  std::vector<unsigned> numberOf;  ///< By register.
  std::vector<Set> conflicts;      ///< By number.
};

/// Calls `visit` with each member of a set.
template <class Visitor>
void forEachMember(const Interference::Set& set, Visitor&& visit) {
  for (std::size_t i = set.find_first(); i != Interference::Set::npos; i = set.find_next(i)) visit(i);
}

}  // namespace jopt
