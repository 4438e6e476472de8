#pragma once

#include <cstdint>
#include <unordered_map>

#include "targets/profile.h"

namespace jopt {

/// What a profile says of one method.
struct MethodRuns {
  std::uint64_t calls;
  const MethodProfile* counts;  ///< Null if it ran with other code.
};

/// A profile by the methods themselves. A profile goes by descriptors and code, and both change when a
/// private method is made static.
using RunsByMethod = std::unordered_map<const Method*, MethodRuns>;

RunsByMethod runsOf(const Program& program, const Profile& profile);

}  // namespace jopt
