#pragma once

#include <functional>
#include <map>

#include "analysis/values/program/field_uses.h"

namespace jopt {

/// A copy of a function in which the counters that loops keep in fields are phis, so that they count like
/// locals. All accesses stay, but what they load is no longer used:
///
///     for (level = 1; level < 6; level++) {}    becomes    level = 1; for (i = level; i < 6; level = ++i) {}
///
/// The load before the loop is a getstatic, since it must not fault. For an instance field it has the object
/// as its operand. So the copy serves only to be evaluated.
struct CountersAsPhis {
  ssa::Function function;
  std::map<ssa::Value, ssa::Value> loaded;  ///< What each of those loads gives.
};

/// Empty if there is no such counter. `isSteady` says that nothing else changes the field while a method
/// runs.
std::optional<CountersAsPhis> withCountersAsPhis(const ssa::BuiltFunction& built, const CallGraph& calls,
                                                 const std::function<const FieldUses&()>& uses,
                                                 const std::function<bool(const Field&)>& isSteady);

}  // namespace jopt
