#pragma once

#include <functional>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "classfile/model/class.h"

namespace jopt {

/// Classes in the order of their names, with a hash index: every analysis looks them up all the time.
class ClassTable {
 public:
  using Sorted = std::map<Symbol, Class>;

  explicit ClassTable(Sorted classes = {});
  ClassTable(const ClassTable& other);
  ClassTable(ClassTable&&) = default;
  ClassTable& operator=(ClassTable other);
  ~ClassTable() = default;

  auto begin() const { return sorted_.begin(); }
  auto end() const { return sorted_.end(); }
  auto begin() { return sorted_.begin(); }
  auto end() { return sorted_.end(); }
  std::size_t size() const { return sorted_.size(); }
  bool empty() const { return sorted_.empty(); }

  bool contains(Symbol name) const { return index_.contains(name); }
  /// Null if there is none.
  const Class* find(Symbol name) const;
  /// Adds an empty class if there is none.
  Class& operator[](Symbol name);

  /// Takes classes out without counting them as removed.
  Sorted extractIf(const std::function<bool(const Class&)>& isWanted);
  void removeIf(const std::function<bool(Symbol)>& isUnwanted);
  const std::unordered_set<Symbol>& removed() const { return removed_; }

 private:
  Sorted sorted_;
  std::unordered_map<Symbol, Class*, AddressHash> index_;
  std::unordered_set<Symbol> removed_;
};

}  // namespace jopt
