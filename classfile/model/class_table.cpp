#include "classfile/model/class_table.h"

namespace jopt {

ClassTable::ClassTable(Sorted classes) : sorted_(std::move(classes)) {
  for (auto& [name, type] : sorted_) index_.emplace(name, &type);
}

ClassTable::ClassTable(const ClassTable& other) : ClassTable(other.sorted_) {
  removed_ = other.removed_;
}

ClassTable& ClassTable::operator=(ClassTable other) {
  sorted_.swap(other.sorted_);
  index_.swap(other.index_);
  removed_.swap(other.removed_);
  return *this;
}

const Class* ClassTable::find(Symbol name) const {
  const auto found = index_.find(name);
  return found == index_.end() ? nullptr : found->second;
}

Class& ClassTable::operator[](Symbol name) {
  Class*& type = index_[name];
  if (type) return *type;
  removed_.erase(name);
  type = &sorted_[name];
  return *type;
}

void ClassTable::removeIf(const std::function<bool(Symbol)>& isUnwanted) {
  std::erase_if(sorted_, [&](const auto& entry) {
    if (!isUnwanted(entry.first)) return false;
    index_.erase(entry.first);
    removed_.insert(entry.first);
    return true;
  });
}

}  // namespace jopt
