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

ClassTable::Sorted ClassTable::extractIf(const std::function<bool(const Class&)>& isWanted) {
  Sorted extracted;
  for (auto next = sorted_.begin(); next != sorted_.end();) {
    const auto entry = next++;
    if (!isWanted(entry->second)) continue;
    index_.erase(entry->first);
    extracted.insert(sorted_.extract(entry));
  }
  return extracted;
}

void ClassTable::removeIf(const std::function<bool(Symbol)>& isUnwanted) {
  for (const auto& [name, type] : extractIf([&](const Class& each) { return isUnwanted(each.name); }))
    removed_.insert(name);
}

}  // namespace jopt
