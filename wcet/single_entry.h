#pragma once

#include "analysis/values/program/program_values.h"
#include "wcet/wcet.h"

namespace jopt {

/// As boundEntries, for one entry of the usage, whether or not the others have a bound.
EntryBound boundEntry(const Target& target, const Analyses& analyses, const MemberRef& entry);

}  // namespace jopt
