#pragma once

#include <algorithm>
#include <deque>
#include <map>

#include "targets/simulator/observer.h"

namespace jopt {

/// The locks that cores share. Each goes to the cores in the order in which they asked.
class LockTable {
 public:
  /// Without the lock unit, all objects have one lock.
  explicit LockTable(bool hasLockUnit) : hasLockUnit_(hasLockUnit) {}

  /// Says whether the core has it now. If not, it must ask again.
  bool acquire(Word object, unsigned core) {
    Lock& lock = locks_[hasLockUnit_ ? object : 0];
    if (std::ranges::count(lock.queue, core) == 0) lock.queue.push_back(core);
    if (lock.queue.front() != core) return false;
    ++lock.depth;
    return true;
  }

  void release(Word object, unsigned core) {
    Lock& lock = locks_[hasLockUnit_ ? object : 0];
    if (lock.depth == 0 || lock.queue.front() != core) return;
    if (--lock.depth == 0) lock.queue.pop_front();
  }

 private:
  struct Lock {
    std::deque<unsigned> queue;  ///< The holder first.
    unsigned depth = 0;
  };

  bool hasLockUnit_;
  std::map<Word, Lock> locks_;
};

}  // namespace jopt
