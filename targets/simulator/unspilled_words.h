#pragma once

#include <algorithm>
#include <vector>

#include "targets/simulator/observer.h"

namespace jopt {

/// JOP keeps the top two words of its stack in registers, and the simulator keeps them in memory. That shows
/// only after setSP has dropped a frame whose locals are still used: on JOP, the two words above the new top
/// keep their values until two more have been pushed over them. This holds those values.
class UnspilledWords {
 public:
  bool empty() const { return words_.empty(); }
  void clear() { words_.clear(); }
  void rememberAbove(const Word* top) { words_ = {{top + 1, top[1]}, {top + 2, top[2]}}; }

  /// Forgets the words that the registers have been spilled to, now that the stack reaches `top`.
  void follow(const Word* top) {
    std::erase_if(words_, [&](const Entry& word) { return top >= word.address + 2; });
  }

  /// What JOP's memory holds there, or null if the simulator's holds the same.
  Word* find(const Word* address) {
    const auto found = std::ranges::find(words_, address, &Entry::address);
    return found == words_.end() ? nullptr : &found->value;
  }

 private:
  struct Entry {
    const Word* address;
    Word value;
  };

  std::vector<Entry> words_;
};

}  // namespace jopt
