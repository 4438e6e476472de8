#pragma once

#include <optional>
#include <vector>

#include "analysis/values/domain/induction.h"
#include "analysis/waiting/contact.h"
#include "analysis/waiting/loop_values.h"

namespace jopt {

/// A loop waits if the round in which it ends depends on something that it reads of a clock, a device or
/// another thread. The faster it is, the more often it repeats.
struct Wait {
  /// The operations before the loop that may start what it waits for, such as the first read of the clock.
  std::vector<ssa::Value> starts;
};

/// Follows the tests that end the loop back through values, branches and memory. The function must be as it
/// was built.
std::optional<Wait> findWait(const Contacts& contacts, const LoopValues& loop,
                             const LoopInduction& induction);

}  // namespace jopt
