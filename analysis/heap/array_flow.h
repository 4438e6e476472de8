#pragma once

#include <cstdint>
#include <deque>
#include <unordered_set>
#include <vector>

#include "analysis/heap/array_set.h"

namespace jopt {

/// Subset constraints between variables that hold arrays, and their least solution (Andersen, 1994). Each
/// site has one variable for all its elements.
class ArrayFlow {
 public:
  using Variable = std::uint32_t;
  /// Holds nothing, whatever flows into it.
  static constexpr Variable nowhere = 0;
  /// Unseen code. What flows into it escapes, and what flows out of it is foreign.
  static constexpr Variable outside = 1;

  ArrayFlow();

  Variable addVariable(ArraySet initial = {});
  SiteId addSite();
  Variable elementsOf(SiteId site) const { return elements_[site]; }

  void copy(Variable from, Variable to);
  void load(Variable array, Variable to) { variables_[array].loads.push_back(to); }
  void store(Variable from, Variable array) { variables_[array].stores.push_back(from); }
  /// Unseen code both reads and writes the variable.
  void share(Variable variable);
  void escape(SiteId site);

  void solve();

  const ArraySet& operator[](Variable variable) const { return variables_[variable].arrays; }
  bool hasEscaped(SiteId site) const { return escaped_[site]; }
  bool hasDeviceEscaped() const { return hasDeviceEscaped_; }

 private:
  struct State {
    ArraySet arrays;
    std::vector<Variable> copies;
    std::vector<Variable> loads;
    std::vector<Variable> stores;
    bool isPending = false;
    bool isOverfull = false;
  };

  void schedule(Variable variable);
  void propagate(Variable variable);
  void add(const ArraySet& arrays, Variable to);

  std::deque<State> variables_;
  std::vector<Variable> elements_;
  std::vector<bool> escaped_;
  std::unordered_set<std::uint64_t> edges_;
  std::deque<Variable> pending_;
  std::size_t mostSites_ = 0;
  bool hasDeviceEscaped_ = false;
};

}  // namespace jopt
