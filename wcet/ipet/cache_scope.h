#pragma once

#include <map>

#include "wcet/ipet/subproblem.h"

namespace jopt {

/// The accesses to one method that can miss, by what a miss costs there.
class MethodAccesses {
 public:
  void add(std::uint64_t missCycles, Subproblem::Access access);

  /// Adds a variable for the misses at each cost, limited by the accesses at that cost, and returns their
  /// terms.
  std::vector<LinearTerm> addMisses(Subproblem& problem, const LinearLabel& label) const;

 private:
  std::map<std::uint64_t, std::vector<Subproblem::Access>> byCost_;
};

/// A loop or a call whose methods fit into the cache together. Once one of them is loaded, the others cannot
/// push it out, so it misses at most once for each entry of the scope. One that was there at the start may be
/// the next to go, so that miss can come at any access.
class CacheScope {
 public:
  CacheScope(const LinearLabel& label, std::vector<VariableId> entries)
      : label_(label), entries_(std::move(entries)) {}

  /// `method` is numbered as in a CacheFootprint.
  MethodAccesses& accessesTo(std::uint32_t method) { return methods_[method]; }
  const std::vector<VariableId>& entries() const { return entries_; }

  /// Returns the terms of the misses of `ownMethod`.
  std::vector<LinearTerm> addMisses(Subproblem& problem, std::uint32_t ownMethod) const;

 private:
  LinearLabel label_;
  std::vector<VariableId> entries_;
  std::map<std::uint32_t, MethodAccesses> methods_;
};

}  // namespace jopt
