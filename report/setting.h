#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "classfile/model/program.h"
#include "targets/target.h"
#include "wcet/results/entry_bound.h"

namespace jopt {

/// In cycles.
using Deadlines = std::map<MemberRef, std::uint64_t>;

/// What results are reported against.
struct Setting {
  const Program& program;
  const Target& target;
  const Deadlines& deadlines;

  /// As a user types it: with the descriptor only where the name is overloaded.
  std::string nameOf(const MemberRef& method) const;
  std::optional<std::uint64_t> deadlineOf(const MemberRef& entry) const;
  /// Greatest for the entry that takes most of its deadline, or else for the slowest.
  std::pair<bool, double> urgencyOf(const EntryBound& entry) const;
};

}  // namespace jopt
