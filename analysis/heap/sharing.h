#pragma once

#include <unordered_set>
#include <vector>

#include "analysis/heap/allocation_sites.h"

namespace jopt {

/// The fields and arrays that one thread writes and another touches. Firmware for JOP does not declare them
/// volatile; on a target where programs do, nothing counts as shared.
class Sharing {
 public:
  Sharing(const CallGraph& calls, const AllocationSites& sites);

  bool isShared(const Field& field) const { return fields_.contains(&field); }
  bool isShared(const ArraySet& arrays) const;
  /// Whether code other than the runtime's may run while a method waits.
  bool hasOtherThreads() const { return hasOtherThreads_; }
  /// Whether a class initialiser may still run when a thread or a handler does.
  bool hasThreadsAtBoot() const { return hasThreadsAtBoot_; }

 private:
  std::unordered_set<const Field*> fields_;
  std::vector<bool> sites_;
  bool areForeignArraysShared_ = false;
  bool isAnyArrayShared_ = false;
  bool hasOtherThreads_ = true;
  bool hasThreadsAtBoot_ = true;
};

}  // namespace jopt
